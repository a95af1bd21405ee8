import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { t } from "../text/translate.ts";
import { Icon, type IconName } from "./icon.tsx";
import { useScrollPosition } from "./scroll-position.ts";

export function IconLink({ icon, label, to }: { icon: IconName; label: string; to: string }): VNode {
  return (
    <a class="button bare" href={to} aria-label={label}>
      <Icon name={icon} />
    </a>
  );
}

export function Header({
  title,
  before,
  after,
}: {
  title: string;
  before?: ComponentChildren;
  after?: ComponentChildren;
}): VNode {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    // The device tools know by this ending that Lyra is in front, and then refuse to act.
    document.title = title === "Lyra" ? title : `${title.slice(0, 30)} · Lyra`;
    // Tells a screen reader where a link has led, once the link itself is gone.
    if (document.activeElement === document.body) heading.current?.focus();
  }, [title]);
  return (
    <div class="bar">
      {before}
      <h1 ref={heading} tabIndex={-1}>
        {title}
      </h1>
      {after}
    </div>
  );
}

interface ScreenProps {
  title: string;
  back?: string;
  children: ComponentChildren;
  /** The screen's main controls, kept at the bottom for the thumb. */
  dock?: ComponentChildren;
  /** Tells apart views at one address, each of which keeps where it was scrolled to. */
  place?: string;
}

export function Screen({ title, back, children, dock, place }: ScreenProps): VNode {
  const page = useRef<HTMLDivElement>(null);
  useScrollPosition(page, `${location.hash} ${title} ${place}`);
  return (
    <main>
      <Header title={title} before={back && <IconLink icon="back" label={t("Back")} to={back} />} />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it. */}
      <div ref={page} class="page stack" tabIndex={0}>
        {children}
      </div>
      {dock && <div class="dock">{dock}</div>}
    </main>
  );
}

interface RowProps {
  title: ComponentChildren;
  detail?: ComponentChildren;
  icon?: IconName;
  /** Where a tap leads, or what it does. */
  open?: string | (() => unknown);
  /** Controls at the row's end. */
  children?: ComponentChildren;
}

export function Row({ title, detail, icon, open, children }: RowProps): VNode {
  const body = (
    <>
      {icon && <Icon name={icon} />}
      <span class="row-text">
        <span>{title}</span>
        {detail && <small>{detail}</small>}
      </span>
      {open && !children && <Icon name="next" />}
    </>
  );
  return (
    <li class="row">
      {typeof open === "string" && (
        <a class="row-main" href={open}>
          {body}
        </a>
      )}
      {typeof open === "function" && (
        <button type="button" class="row-main" onClick={open}>
          {body}
        </button>
      )}
      {!open && <div class="row-main">{body}</div>}
      {children}
    </li>
  );
}

export function Empty({ icon, text }: { icon: IconName; text: string }): VNode {
  return (
    <div class="empty">
      <Icon name={icon} />
      <p>{text}</p>
    </div>
  );
}

/** Rows on a card, or else `empty`. */
export function List({ children, empty }: { children: VNode[]; empty?: [IconName, string] }): VNode | null {
  if (children.length > 0) return <ul class="card">{children}</ul>;
  return empty ? <Empty icon={empty[0]} text={empty[1]} /> : null;
}

/** Links between a screen's parts. */
export function Parts({
  label,
  current,
  parts,
}: {
  label: string;
  current: string;
  parts: [to: string, text: string][];
}): VNode {
  return (
    <nav class="segments" aria-label={label}>
      {parts.map(([to, text]) => (
        <a key={to} href={to} aria-current={to === current && "page"}>
          {text}
        </a>
      ))}
    </nav>
  );
}
