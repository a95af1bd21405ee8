package app.lyra.shell;

import android.webkit.JavascriptInterface;

/** All that the page can ask of the app, as `window.LyraShell`. */
final class Bridge {
  private final Shares shares;
  private final Downloads downloads;

  Bridge(Shares shares, Downloads downloads) {
    this.shares = shares;
    this.downloads = downloads;
  }

  @JavascriptInterface
  public String takeShare() {
    return shares.take();
  }

  /** Asks where to keep the file at `path`, one of the server's download links, and streams it there. */
  @JavascriptInterface
  public void save(String path, String name, String type) {
    downloads.save(path, name, type);
  }

  /** Offers that file to other apps. */
  @JavascriptInterface
  public void share(String path, String name, String type) {
    downloads.share(path, name, type);
  }
}
