package app.lyra.shell;

import android.webkit.JavascriptInterface;

/** All that the page can ask of the app, as `window.LyraShell`. */
final class Bridge {
  private final Shares shares;
  private final Downloads downloads;
  private final Shortcuts shortcuts;

  Bridge(Shares shares, Downloads downloads, Shortcuts shortcuts) {
    this.shares = shares;
    this.downloads = downloads;
    this.shortcuts = shortcuts;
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

  /** Offers the home screen a shortcut to a saved script. Gives false if the launcher takes none. */
  @JavascriptInterface
  public boolean addShortcut(String script) {
    return shortcuts.add(script);
  }
}
