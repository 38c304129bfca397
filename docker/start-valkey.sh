#!/bin/sh
# Usage: start-valkey.sh DIRECTORY COMMAND...
# Looks after Valkey's files and memory as doubloon.runtime does for the embedded store, and runs
# the command. It is a shell script, as this container restarts on its own and has no Python.
set -eu
umask 077
export LC_ALL=C
cd "$1"
shift

aof_dir=appendonlydir
manifest=$aof_dir/appendonly.aof.manifest
# This file lists the append-only files that are known to hold data.
marker=doubloon-data

refuse() {
  echo "The store's volume has held data, but $1: put that back from a copy," \
    "or remove the volume and import a backup." >&2
  exit 1
}

# The files hold a command from the start, so that empty files always mean lost data.
create_files() {
  rm -rf $aof_dir.new
  mkdir $aof_dir.new
  : >$aof_dir.new/appendonly.aof.1.base.aof
  printf '*2\r\n$6\r\nSELECT\r\n$1\r\n0\r\n' >$aof_dir.new/appendonly.aof.1.incr.aof
  printf 'file appendonly.aof.1.%s.aof seq 1 type %s\n' base b incr i >$aof_dir.new/${manifest#*/}
  sync $aof_dir.new/* $aof_dir.new
  [ ! -d $aof_dir ] || rmdir $aof_dir
  mv $aof_dir.new $aof_dir
}

# Where the last whole command of its input ends, or 0. The dot shows whether the last line ended.
end_of_last_command() {
  { tr '\0' '?' && echo .; } | awk '
    function last_line(first,    words, at, end) {
      if (!match(line[first], /\*[1-9][0-9]*\r$/)) return 0
      at = first
      for (words = substr(line[first], RSTART + 1, RLENGTH - 2) + 0; words > 0; words--) {
        if (++at >= NR || line[at] !~ /^\$[0-9]+\r$/) return 0
        end = ends[at] + substr(line[at], 2, length(line[at]) - 2) + 2
        while (at < NR && ends[at] < end) at++
        if (at == NR || ends[at] != end || line[at] !~ /\r$/) return 0
      }
      return at
    }
    { line[NR] = $0; ends[NR] = ends[NR - 1] + length($0) + 1 }
    END {
      for (first = NR - 1; first > 0; first--) if (found = last_line(first)) break
      printf "%.0f\n", ends[found]
    }'
}

intact_length() {
  size=$(stat -c %s "$1") window=65536
  while :; do
    start=$((size > window ? size - window : 0))
    end=$(tail -c $((size - start)) "$1" | end_of_last_command)
    [ "$end" = 0 ] && [ $start != 0 ] || break
    window=$((window * 4))
  done
  echo $((start + end))
}

is_marked() {
  grep -qsxF "$1" $marker
}

check_files() {
  [ -d $aof_dir ] || refuse "$aof_dir is missing"
  [ -f $manifest ] || refuse "$manifest is missing"
  grep -q ' type i' $manifest || refuse "$manifest is empty or cut short"
  files=$(awk '$1 == "file" && $6 != "h" { print $2 }' $manifest)
  # Until the first rewrite, the base is empty and the data begin in the file after it.
  first=$(awk '$1 == "file" && ($6 == "i" || $6 == "b" && $4 > 1) { print $2; exit }' $manifest)
  for name in $files; do
    last=$aof_dir/$name
    [ -f "$last" ] || refuse "$last is missing"
    if [ "$name" = "$first" ] || is_marked "$name"; then
      case $name in
      *.base.*) [ -s "$last" ] ;;
      *) [ "$(intact_length "$last")" != 0 ] ;;
      esac || refuse "$last is empty or unreadable"
    fi
  done
}

# Cuts off what follows the last whole command. Earlier damage is for Valkey to refuse.
truncate_torn_tail() {
  intact=$(intact_length "$1")
  torn=$(($(stat -c %s "$1") - intact))
  [ $torn != 0 ] || return 0
  # Keeping a copy is best effort, as a full disk is one cause of a torn write.
  tail -c $torn "$1" >torn-tail || true
  truncate -s "$intact" "$1"
  sync "$1"
  echo "Cut $torn bytes of a torn write from the end of $1." >&2
}

# Valkey empties a file that has only the start of a transaction, so that does not count.
update_marker() {
  for name in $files; do
    if is_marked "$name" || head -c 1048576 "$aof_dir/$name" | tr -d '\0\r' | grep -qix EXEC; then
      echo "$name"
    fi
  done >$marker.new && mv $marker.new $marker && sync $marker .
}

# A quarter of the least of the machine's memory, the container's and the process's.
default_memory() {
  {
    awk '$1 == "MemTotal:" { printf "%.0f\n", $2 * 1024 }' /proc/meminfo
    cat /sys/fs/cgroup/memory.max /sys/fs/cgroup/memory/memory.limit_in_bytes 2>/dev/null || true
    awk '/^Max (address space|data size)/ { print $4 }' /proc/self/limits
  } | sort -n | awk '/^[0-9]+$/ && !done++ { printf "%.0f\n", int($1 / 4) }'
}

if [ ! -e $marker ] && [ -z "$(ls -A $aof_dir 2>/dev/null)" ]; then
  create_files
fi
check_files
truncate_torn_tail "$last"
update_marker || true
memory=${DOUBLOON_STORE_MEMORY_MB:+${DOUBLOON_STORE_MEMORY_MB}mb}
exec "$@" --dir "$PWD" --maxmemory "${memory:-$(default_memory)}"
