// Where the server is: at its host's root, or under a proxy's path prefix.

/** A URL that ends with a slash. */
export const ROOT = new URL("../..", import.meta.url);
