// What JSDoc cannot declare: the libraries' globals, and the events that htmx and these scripts send.

declare const htmx: {
  ajax(method: string, path: string, options: { source: Element; swap: string }): Promise<void>;
  process(element: Element, afresh?: boolean): void;
};

declare const Idiomorph: {
  morph(target: Element, fresh: Element | Node[], options: object): void;
};

interface HtmxRequest {
  sourceElement: Element;
}

interface HtmxExchange extends HtmxRequest {
  response: { status: number };
}

interface GlobalEventHandlersEventMap {
  "htmx:before:request": CustomEvent<{ ctx: HtmxRequest }>;
  "htmx:after:request": CustomEvent<{ ctx: HtmxExchange }>;
  "htmx:finally:request": CustomEvent<{ ctx: HtmxRequest }>;
  "htmx:error": CustomEvent<{ ctx?: HtmxRequest }>;
  patched: CustomEvent<{ added: Element[] }>;
}
