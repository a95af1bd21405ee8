// The little of the DOM that the in-page functions use. TypeScript's own library would be global to every importer.

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
  right: number;
  bottom: number;
}

/** Any node. Members that its kind lacks are `undefined`. */
export interface DomNode {
  nodeType: number;
  nodeValue: string | null;
  localName: string;
  childNodes: Iterable<DomNode>;
  parentNode: DomNode | null;
  childElementCount?: number;
  colSpan?: number;
  rowSpan?: number;
  reversed?: boolean;
  shadowRoot: DomNode | null;
  isConnected: boolean;
  isContentEditable: boolean;
  innerText?: string;
  textContent: string | null;
  outerHTML: string;
  style: { setProperty(name: string, value: string, priority: string): void };
  type?: string;
  value?: string;
  href?: unknown;
  label?: string;
  open?: boolean;
  checked?: boolean;
  selected?: boolean;
  readOnly?: boolean;
  form?: DomNode | null;
  labels?: Iterable<DomNode> | null;
  options?: Iterable<DomNode>;
  multiple?: boolean;
  maxLength?: number;
  defaultValue?: string;
  defaultChecked?: boolean;
  defaultSelected?: boolean;
  validationMessage?: string;
  assignedSlot?: DomNode | null;
  /** Of a shadow root. A link has a string of this name. */
  host?: DomNode;
  scrollTop: number;
  scrollHeight: number;
  clientHeight: number;
  clientLeft: number;
  clientTop: number;
  offsetWidth: number;
  activeElement?: DomNode | null;
  assignedNodes?(options?: { flatten: true }): DomNode[];
  getAttribute(name: string): string | null;
  getBoundingClientRect(): Box;
  getClientRects(): Iterable<Box>;
  setAttribute(name: string, value: string): void;
  closest(selector: string): DomNode | null;
  checkVisibility(options: object): boolean;
  scrollBy(options: object): void;
  addEventListener(type: string, listener: (event: { target: DomNode }) => void, capture: boolean): void;
  getRootNode(): DomNode;
  getElementById(id: string): DomNode | null;
  elementFromPoint(x: number, y: number): DomNode | null;
  querySelector(selector: string): DomNode | null;
  querySelectorAll(selector: string): Iterable<DomNode>;
  matches(selector: string): boolean;
  contains(other: DomNode | null): boolean;
  scrollIntoView(options: object): void;
  dispatchEvent(event: Event): void;
  focus(): void;
  select?(): void;
}

export interface DomWindow {
  document: DomNode & {
    title: string;
    baseURI: string;
    URL: string;
    characterSet: string;
    scrollingElement: DomNode | null;
    createElement(tag: string): DomNode;
    body: DomNode | null;
    documentElement: DomNode;
    execCommand(command: string, ui?: boolean, value?: string): boolean;
  };
  FormData: new (form: DomNode) => Iterable<[string, unknown]>;
  requestAnimationFrame(callback: () => void): void;
  innerWidth: number;
  innerHeight: number;
  scrollX: number;
  scrollY: number;
  localStorage: Record<string, string>;
  getComputedStyle(element: DomNode, pseudoElement?: string): Record<string, string>;
}
