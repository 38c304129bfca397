// The page's addresses. All come after the #, which a browser never sends to a server.

export const LOBBY = "#/";
export const AUDIT = "#/audit";

export const matchLink = (id) => `#/match/${id}`;

export const positionLink = (id, seq) => `#/match/${id}/at/${seq}`;

export const absolute = (link) => `${location.origin}/${link}`;

/** Goes to an address, and hands its view a parcel that has no place in a URL. */
export function go(link, parcel) {
  if (link !== location.hash) history.pushState(null, "", link);
  dispatchEvent(new CustomEvent("visit", { detail: parcel }));
}
