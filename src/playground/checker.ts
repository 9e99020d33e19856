import type { Reply, Request } from "./protocol";

/** How long a busy worker gets to notice a new request before it is replaced. */
const patienceMs = 300;

/** Checks in a worker, and passes on the replies to the latest request alone. */
export class Checker {
  private worker = this.start();
  private id = 0;
  private isBusy = false;
  private patience?: ReturnType<typeof setTimeout>;

  constructor(private readonly onReply: (reply: Reply) => void) {}

  check(job: Omit<Request, "id">): void {
    const request: Request = { ...job, id: ++this.id };
    clearTimeout(this.patience);
    this.worker.postMessage(request);
    if (!this.isBusy) return;
    this.patience = setTimeout(() => {
      this.worker.terminate();
      this.worker = this.start();
      this.isBusy = false;
      this.worker.postMessage(request);
    }, patienceMs);
  }

  private start(): Worker {
    const worker = new Worker("check-worker.js");
    worker.addEventListener("message", ({ data }: MessageEvent<Reply>) => {
      if (data.kind === "started") this.isBusy = true;
      if (data.id !== this.id) return;
      clearTimeout(this.patience);
      if (data.kind === "finished" || data.kind === "failed") this.isBusy = false;
      this.onReply(data);
    });
    worker.addEventListener("error", ({ message }) => {
      this.onReply({ id: this.id, kind: "failed", message: message ?? "the checker could not be loaded" });
    });
    return worker;
  }
}
