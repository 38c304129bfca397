// Undoes what Windows does to names outside ASCII, where the entry's hash proves the repair.

import { fitsItsHash, isRecord } from "./entries.js";
import { Scanner } from "./scanner.js";

const HIGH_BYTES = Uint8Array.from({ length: 128 }, (_, index) => 128 + index);
const OUTSIDE_ASCII = /[\u0080-\uffff]/g;
const UTF8 = new TextDecoder();

/** The characters of bytes 128 to 255, by code page. Browsers do not know the first three. */
const CODE_PAGES = [
  // 437
  "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐" +
    "└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00a0",
  // 850
  "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒáíóúñÑªº¿®¬½¼¡«»░▒▓│┤ÁÂÀ©╣║╗╝¢¥┐" +
    "└┴┬├─┼ãÃ╚╔╩╦╠═╬¤ðÐÊËÈıÍÎÏ┘┌█▄¦Ì▀ÓßÔÒõÕµþÞÚÛÙýÝ¯´\u00ad±‗¾¶§÷¸°¨·¹³²■\u00a0",
  // 852
  "ÇüéâäůćçłëŐőîŹÄĆÉĹĺôöĽľŚśÖÜŤťŁ×čáíóúĄąŽžĘę¬źČş«»░▒▓│┤ÁÂĚŞ╣║╗╝Żż┐" +
    "└┴┬├─┼Ăă╚╔╩╦╠═╬¤đĐĎËďŇÍÎě┘┌█▄ŢŮ▀ÓßÔŃńňŠšŔÚŕŰýÝţ´\u00ad˝˛ˇ˘§÷¸°¨˙űŘř■\u00a0",
  ...["ibm866", "windows-1252", "windows-1250", "windows-1251"].map((name) =>
    new TextDecoder(name).decode(HIGH_BYTES),
  ),
  String.fromCharCode(...HIGH_BYTES),
];

/** `value` was parsed from `source`, in which a character stands for a byte if it is `byteWise`. */
export function ungarbled(value, source, byteWise) {
  if (!isRecord(value) || source.search(OUTSIDE_ASCII) < 0 || fitsItsHash(value)) return value;
  for (const page of CODE_PAGES) {
    // A redirect in PowerShell reads UTF-8 in the console's code page.
    const byte = (sign) => (sign < "\x80" ? sign.charCodeAt(0) : 128 + page.indexOf(sign));
    const readings = [UTF8.decode(Uint8Array.from(source, byte))];
    // An editor saved it as "ANSI".
    if (byteWise) readings.push(source.replace(OUTSIDE_ASCII, (c) => page[c.charCodeAt(0) - 128]));
    const repaired = readings.map((text) => new Scanner(text).value().value).find(fitsItsHash);
    if (repaired) return repaired;
  }
  return value;
}
