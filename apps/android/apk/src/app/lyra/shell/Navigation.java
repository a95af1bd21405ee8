package app.lyra.shell;

import android.content.Intent;
import android.net.Uri;
import android.webkit.RenderProcessGoneDetail;
import android.webkit.WebResourceError;
import android.webkit.WebResourceRequest;
import android.webkit.WebView;
import android.webkit.WebViewClient;
import java.util.Arrays;
import java.util.List;

/** Keeps the WebView on Lyra's own pages, the only ones that may see `window.LyraShell`. */
final class Navigation extends WebViewClient {
  private static final List<String> LINK_SCHEMES = Arrays.asList("http", "https", "mailto", "tel");

  private final MainActivity activity;
  private final String origin;

  Navigation(MainActivity activity, String origin) {
    this.activity = activity;
    this.origin = origin;
  }

  @Override
  public boolean shouldOverrideUrlLoading(WebView view, WebResourceRequest request) {
    Uri url = request.getUrl();
    if (url.toString().startsWith(origin + "/")) return false;
    if (request.isForMainFrame() && LINK_SCHEMES.contains(url.getScheme())) {
      activity.open(new Intent(Intent.ACTION_VIEW, url).addCategory(Intent.CATEGORY_BROWSABLE));
    }
    return true;
  }

  @Override
  public void onPageFinished(WebView view, String url) {
    if (url.startsWith(origin + "/")) activity.onPageLoaded();
  }

  @Override
  public void onReceivedError(WebView view, WebResourceRequest request, WebResourceError error) {
    if (request.isForMainFrame()) activity.show(Status.NO_ANSWER, "");
  }

  /** Android ends the page's process when memory is short. Left unhandled, that would end the app too. */
  @Override
  public boolean onRenderProcessGone(WebView view, RenderProcessGoneDetail detail) {
    activity.recreate();
    return true;
  }
}
