// Links that dare a friend to beat a score. Their keys are in the fragment, which no server sees.

/**
 * Puts a link on the clipboard or, if the browser refuses, shows it.
 * @param {[string, string][]} fields
 * @param {(message: string) => void} tell
 */
export async function shareLink(fields, tell) {
  const link = new URL(location.href);
  link.hash = new URLSearchParams(fields).toString();
  try {
    await navigator.clipboard.writeText(link.href);
    tell("The link is copied. Send it to a friend.");
  } catch {
    tell(`Copy this link: ${link.href}`);
  }
}

/**
 * Opens the link that the page came by, and any that is later pasted over it.
 * @param {import("./halfspace.js").Arcade} arcade
 * @param {(message: string) => void} tell
 */
export function followLinks(arcade, tell) {
  const follow = () => {
    const fields = [...new URLSearchParams(location.hash.slice(1))];
    if (fields.some(([key]) => key === "game")) {
      // Or a reload would open it again.
      history.replaceState(null, "", location.pathname + location.search);
      tell(arcade.followLink(fields));
    }
  };
  addEventListener("hashchange", follow);
  follow();
}
