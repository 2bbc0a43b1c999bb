// What this arcade is called. The build writes it into index.html.

/** `name` keeps its storage apart from that of other arcades on the same site. */
export const { name: arcadeName = "", title: arcadeTitle = "" } = document.documentElement.dataset;
