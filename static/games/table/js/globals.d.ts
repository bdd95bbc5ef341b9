// What JSDoc cannot declare: the htmx global, and the events that htmx and these scripts send.

declare const htmx: {
  ajax(method: string, path: string, options: { source: Element; swap: string }): Promise<void>;
  process(element: Element): void;
  swap(options: {
    text: string;
    target: Element;
    swap: string;
    sourceElement: Element;
  }): Promise<void>;
};

interface HtmxRequest {
  sourceElement: Element;
}

interface HtmxExchange extends HtmxRequest {
  response: { status: number };
  text: string;
}

interface GlobalEventHandlersEventMap {
  "htmx:before:request": CustomEvent<{ ctx: HtmxRequest }>;
  "htmx:after:request": CustomEvent<{ ctx: HtmxExchange }>;
  "htmx:finally:request": CustomEvent<{ ctx: HtmxRequest }>;
  "htmx:error": CustomEvent<{ ctx?: HtmxRequest }>;
  patched: CustomEvent<{ added: Element[] }>;
}
