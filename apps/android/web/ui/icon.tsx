import type { VNode } from "preact";

const RING = "M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0";
const PATHS = {
  chat: "M12 3q1 8 9 9-8 1-9 9-1-8-9-9 8-1 9-9z",
  files: "M3 7a2 2 0 0 1 2-2h4l2 3h8a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2z",
  activity: "M3 12h4l3-7 4 14 3-7h4",
  tools: "M8 7h8a5 5 0 0 1 0 10H8A5 5 0 0 1 8 7zM18 12a2 2 0 1 1-4 0 2 2 0 0 1 4 0",
  settings: "M4 7h9m4 0h3M4 17h3m4 0h9M17 7a2 2 0 1 1-4 0 2 2 0 0 1 4 0M11 17a2 2 0 1 1-4 0 2 2 0 0 1 4 0",
  list: "M4 7h16M4 12h16M4 17h9",
  edit: "M4 20l1-4L16 5a2.1 2.1 0 0 1 3 3L8 19zM14 7l3 3",
  add: "M12 5v14M5 12h14",
  send: "M12 19V5M6 11l6-6 6 6",
  stop: "M7 7h10v10H7z",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 13l4.5 4.5L19 7",
  back: "M15 5l-7 7 7 7",
  next: "M9.5 6l6 6-6 6",
  down: "M6 9.5l6 6 6-6",
  more: "M12 5v1M12 11.5v1M12 18v1",
  undo: "M8 4L4 8l4 4M4 8h10a6 6 0 0 1 0 12h-4",
  redo: "M16 4l4 4-4 4M20 8H10a6 6 0 0 0 0 12h4",
  first: "M17 5l-7 7 7 7M6 5v14",
  last: "M7 5l7 7-7 7M18 5v14",
  download: "M12 4v11M7 10l5 5 5-5M5 20h14",
  share: "M12 15V4M8 7l4-4 4 4M8 11H5v9h14v-9h-3",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  file: "M6 3h8l4 4v14H6zM14 3v4h4",
  play: "M8 5l11 7-11 7z",
  picture: "M4 5h16v14H4zM4 16l5-5 4 4 2-2 5 5M15.5 9h.01",
  warning: "M12 4l9.5 16h-19zM12 10v4M12 17h.01",
  shield: "M12 3l8 3v6c0 4.5-3.5 8-8 9-4.5-1-8-4.5-8-9V6zM9 12l2 2 4-4",
  ring: RING,
  clock: `${RING}M12 7v5l3 2`,
  block: `${RING}M6 6l12 12`,
  globe: `${RING}M3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18`,
  key: "M12 15a4 4 0 1 1-8 0 4 4 0 0 1 8 0M11 12l8-8M16 7l3 3",
  plug: "M9 3v5M15 3v5M6 8h12v3a6 6 0 0 1-12 0zM12 17v4",
  bookmark: "M6 4h12v17l-6-4-6 4z",
  book: "M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1zM12 6v14",
  box: "M3 5h18v4H3zM5 9v11h14V9M10 13h4",
  retry: "M20 4v5h-5M19.5 9A8 8 0 1 0 20 13",
  microphone: "M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0zM5.5 11a6.5 6.5 0 0 0 13 0M12 17.5V21",
  speaker: "M4 9h4l5-4v14l-5-4H4zM16.5 9a4 4 0 0 1 0 6M19 6a8 8 0 0 1 0 12",
  chart: "M5 20v-7M12 20V4M19 20V9",
  terminal: "M5 7l5 5-5 5M13 17h6",
  phone: "M7 3h10v18H7zM11 18h2",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} fill={name === "stop" ? "currentColor" : undefined} />
    </svg>
  );
}

/** The stars of Lyra, with Vega the brightest. */
export function Constellation(): VNode {
  return (
    <svg class="constellation" viewBox="0 0 100 100" aria-hidden="true">
      <path class="lines" d="M68 24 52 46 30 52 22 90 44 86 52 46M68 24 48 16 52 46" />
      <path class="stars" d="M52 46h0M30 52h0M22 90h0M44 86h0M48 16h0" />
      <path class="dust" d="M12 26h0M88 58h0M70 78h0M28 8h0M6 66h0M94 12h0" />
      <path class="vega" d="M68 10q1.5 12.5 14 14-12.5 1.5-14 14-1.5-12.5-14-14 12.5-1.5 14-14z" />
    </svg>
  );
}
