/** Puppeteer's and Playwright's pages and sessions behind one interface. Neither library is imported. */
import { EventEmitter } from 'node:events';
import { messageOf } from '../message-of.ts';
import type { Page, PuppeteerPage } from '../node/pages.ts';
import type { CdpSession } from '../tap/cdp-session.ts';
import { UserError } from './errors.ts';

/** What both drivers' sessions have. */
interface DriverSession extends Pick<CdpSession, 'send' | 'on'> {
  detach(): Promise<void>;
}

interface PuppeteerSession extends DriverSession {
  connection(): { session(sessionId: string): PuppeteerSession | null } | undefined;
}

interface Message {
  id?: number;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: { message: string };
}

export function isPuppeteerPage(page: Page): page is PuppeteerPage {
  return 'createCDPSession' in page;
}

function flatSession(session: PuppeteerSession): CdpSession {
  return {
    isFlat: true,
    send: (method, params) => session.send(method, params),
    on: (event, listener) => void session.on(event, listener),
    child(sessionId) {
      const child = session.connection()?.session(sessionId);
      return child ? flatSession(child) : undefined;
    },
  };
}

/** Playwright keeps flat child sessions to itself, so a child's messages travel inside its parent's. */
class NestedSession implements CdpSession {
  readonly isFlat = false;
  readonly #link: Pick<CdpSession, 'send' | 'on'>;
  readonly #children = new Map<string, { take(message: Message): void; end(): void }>();

  constructor(link: Pick<CdpSession, 'send' | 'on'>) {
    this.#link = link;
    link.on<{ sessionId: string; message: string }>('Target.receivedMessageFromTarget', (received) =>
      this.#children.get(received.sessionId)?.take(JSON.parse(received.message) as Message),
    );
    link.on<{ sessionId: string }>('Target.detachedFromTarget', ({ sessionId }) => {
      this.#children.get(sessionId)?.end();
      this.#children.delete(sessionId);
    });
    link.on('close', () => this.#children.forEach((child) => child.end()));
  }

  send<Result>(method: string, params?: object): Promise<Result> {
    return this.#link.send(method, params);
  }

  on<Params>(event: string, listener: (params: Params) => void): void {
    this.#link.on(event, listener);
  }

  child(sessionId: string): CdpSession {
    const events = new EventEmitter();
    const pending = new Map<number, (reply: Message) => void>();
    let lastId = 0;
    this.#children.set(sessionId, {
      take: (message) =>
        message.id === undefined
          ? events.emit(message.method!, message.params)
          : pending.get(message.id)?.(message),
      end() {
        pending.forEach((settle) => settle({ error: { message: 'The frame or worker has gone.' } }));
        events.emit('close');
      },
    });
    const send = <Result>(method: string, params?: object): Promise<Result> =>
      new Promise((resolve, reject) => {
        const id = ++lastId;
        const settle = ({ result, error }: Message): void => {
          pending.delete(id);
          if (error) reject(new Error(error.message));
          else resolve(result as Result);
        };
        pending.set(id, settle);
        this.send('Target.sendMessageToTarget', {
          sessionId,
          message: JSON.stringify({ id, method, params }),
        }).catch((error: unknown) => settle({ error: { message: messageOf(error) } }));
      });
    return new NestedSession({ send, on: (event, listener) => void events.on(event, listener) });
  }
}

async function openDriverSession(page: Page): Promise<DriverSession> {
  try {
    const session = isPuppeteerPage(page)
      ? await page.createCDPSession()
      : await page.context().newCDPSession(page as never);
    return session as DriverSession;
  } catch (error) {
    throw new UserError(
      `This page can't be recorded. It must be open, and in Chromium, Chrome or Edge: ${messageOf(error)}`,
    );
  }
}

/** A session of our own. Detaching it takes away all that was set up through it. */
export async function openSession(page: Page): Promise<{ session: CdpSession; detach: () => Promise<void> }> {
  const driverSession = await openDriverSession(page);
  return {
    session: isPuppeteerPage(page)
      ? flatSession(driverSession as PuppeteerSession)
      : new NestedSession(driverSession),
    // It has gone already if the page has.
    detach: () => driverSession.detach().catch(() => {}),
  };
}

/** Calls `onEnd` with a sentence if the page crashes or closes. Returns what stops listening. */
export function watchPage(page: Page, onEnd: (why: string) => void): () => void {
  const emitter = page as unknown as Pick<EventEmitter, 'on' | 'off'>;
  const listeners = Object.entries({
    [isPuppeteerPage(page) ? 'error' : 'crash']: () => onEnd('The page crashed.'),
    close: () => onEnd('The page was closed.'),
  });
  for (const [event, listener] of listeners) emitter.on(event, listener);
  return () => listeners.forEach(([event, listener]) => emitter.off(event, listener));
}
