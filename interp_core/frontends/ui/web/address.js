// Rewrites the address in place, or goes on to another page. Streamlit reads it again when the history moves.

export default function ({ data }) {
  if (data.page === undefined) history.replaceState(history.state, "", `?${data.query}`);
  else history.pushState(history.state, "", `./${data.page}?${data.query}`);
  dispatchEvent(new PopStateEvent("popstate"));
}
