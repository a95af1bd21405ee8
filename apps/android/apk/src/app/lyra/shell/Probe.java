package app.lyra.shell;

import android.os.Handler;
import android.os.Looper;

/** Asks the server to prove itself, off the main thread, until it does or patience runs out. */
abstract class Probe extends Thread {
  private static final long PAUSE_MS = 250;

  private final Server server;
  private final long patienceMs;
  private volatile boolean cancelled;

  Probe(Server server, long patienceMs) {
    this.server = server;
    this.patienceMs = patienceMs;
  }

  /** Called on the main thread, unless the probe was cancelled. */
  abstract void onEnd(boolean proved);

  final void cancel() {
    cancelled = true;
    interrupt();
  }

  @Override
  public final void run() {
    boolean proved = ask();
    new Handler(Looper.getMainLooper())
        .post(
            new Runnable() {
              @Override
              public void run() {
                if (!cancelled) onEnd(proved);
              }
            });
  }

  private boolean ask() {
    long deadline = System.nanoTime() + patienceMs * 1_000_000;
    try {
      while (!server.provesItself()) {
        if (cancelled || System.nanoTime() - deadline >= 0) return false;
        sleep(PAUSE_MS);
      }
      return true;
    } catch (InterruptedException stopped) {
      return false;
    }
  }
}
