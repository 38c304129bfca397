#!/usr/bin/env bash
# Plays one rated match against an AI, always with the last legal move. It needs curl and jq.
# DOUBLOON_KEY=... bash bot.sh [GAME]
set -euo pipefail

URL=${DOUBLOON_URL:-http://127.0.0.1:8000}
GAME=${1:-deep-sea}
: "${DOUBLOON_KEY:?Set it to the key of a player}"

# The key goes through a pipe, as other users can read a command line. Every request is safe to
# repeat, so curl waits out a 429 or a 503. curl prints every try's reply, and jq keeps the last.
call() {
  local reply
  reply=$(curl -sS --retry 20 "$URL/v1$1" ${2:+-d "$2"} \
    -H @<(echo "Authorization: Bearer $DOUBLOON_KEY")) &&
    jq -sc 'last | if .code then "\(.detail) (\(.code))\n" | halt_error(1) else . end' <<<"$reply"
}
random() { od -An -N16 -tx1 /dev/urandom | tr -d ' \n'; }

ME=$(call /me | jq -r .name)

# Sending the same ticket again does not queue twice. The reply names the match once there is one.
TICKET=$(jq -nc --arg game "$GAME" --arg ticket "$(random)" '{$game, $ticket, seats: 2, fill_after: 0}')
ID=null
while [ "$ID" = null ]; do
  ID=$(call /queue "$TICKET" | jq -r .match)
  sleep 0.2
done

MATCH=$(call "/matches/$ID?wait=30")
SEAT=$(jq --arg me "$ME" '.seats | map(.kind == "player" and .name == $me) | index(true)' <<<"$MATCH")
while jq -e '.status != "finished" and .status != "aborted"' <<<"$MATCH" >/dev/null; do
  MOVE=$(jq -c --argjson seat "$SEAT" --arg nonce "$(random)" \
    'select(.turn == $seat) | {move: .legal_moves[-1], seq, $nonce}' <<<"$MATCH")
  # After a wait that ran out, it is not our turn and there is no move to send.
  MATCH=$(call "/matches/$ID${MOVE:+/moves}?wait=30" "$MOVE")
done
jq -c --argjson seat "$SEAT" '{match: .id, $seat, result}' <<<"$MATCH"
