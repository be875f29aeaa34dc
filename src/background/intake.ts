/** A page can dispatch our events itself, so whatever reaches the background is checked and rationed here. */
import { type Batch, batchSchema, CaptureError, type DocumentInfo, parseJson } from '../capture/schema.ts';

/** Where batches come from, as the browser tells it. */
export interface Channel {
  realm: DocumentInfo['realm'];
  /** Undefined for a worker. */
  url: string | undefined;
  /** Those that have sent through it. */
  documentIds: Set<string>;
}

/** A recorder sends two batches a second, and a few hundred at once for a flood of shaders or an inspection. */
const BATCH_RATION = { burst: 2000, perSecond: 200 };
/** The burst is 2,000 programs of 100 kB. */
const CHAR_RATION = { burst: 300_000_000, perSecond: 2_000_000 };
/** A channel's recorder starts anew only when it has outlived a clearing. */
const MAX_DOCUMENTS_PER_CHANNEL = 20;

class Ration {
  readonly #rule: typeof BATCH_RATION;
  #left: number;
  #countedAtMs = Date.now();

  constructor(rule: typeof BATCH_RATION) {
    this.#rule = rule;
    this.#left = rule.burst;
  }

  take(amount: number): boolean {
    const nowMs = Date.now();
    const earned = (Math.max(0, nowMs - this.#countedAtMs) / 1000) * this.#rule.perSecond;
    this.#left = Math.min(this.#rule.burst, this.#left + earned);
    this.#countedAtMs = nowMs;
    if (amount > this.#left) return false;
    this.#left -= amount;
    return true;
  }
}

/** Empty for a blank, srcdoc, data or file document, whose address says nothing of whose it is. */
function webOrigin(url: string | undefined): string {
  return url?.startsWith('http') && URL.canParse(url) ? new URL(url).origin : '';
}

function checkClaims(channel: Channel, { document, documentId }: Batch): void {
  if (!channel.documentIds.has(documentId) && channel.documentIds.size >= MAX_DOCUMENTS_PER_CHANNEL)
    throw new CaptureError('one frame claims to be many documents');
  if (!document) return;
  const [claimed, real] = [webOrigin(document.url), webOrigin(channel.url)];
  if (document.realm !== channel.realm || (claimed && real && claimed !== real))
    throw new CaptureError('one frame claims to be another');
}

export class Intake {
  /** By origin, so that a third party's frames can't starve the page's own. */
  readonly #rations = new Map<string, [batches: Ration, chars: Ration]>();
  readonly #heardIds = new Set<string>();

  /** Asked as a batch arrives, so that a flood never queues. The capture shows what is refused as a gap. */
  admits({ url, realm }: Channel, batchJson: string): boolean {
    const key = webOrigin(url) || realm;
    const rations = this.#rations.get(key) ?? [new Ration(BATCH_RATION), new Ration(CHAR_RATION)];
    this.#rations.set(key, rations);
    return rations[0].take(1) && rations[1].take(batchJson.length);
  }

  /** Throws a `CaptureError` for anything that a recorder on this channel would not have sent. */
  read(channel: Channel, batchJson: string): Batch {
    const batch = parseJson(batchSchema, batchJson);
    checkClaims(channel, batch);
    channel.documentIds.add(batch.documentId);
    this.#heardIds.add(batch.documentId);
    return batch;
  }

  /** Since the background last started. */
  hasHeardFrom(documentId: string): boolean {
    return this.#heardIds.has(documentId);
  }
}
