package app.lyra.shell;

import android.app.Activity;
import android.content.ClipData;
import android.content.Intent;
import android.net.Uri;
import android.webkit.ValueCallback;
import android.webkit.WebChromeClient;
import android.webkit.WebView;
import java.util.ArrayList;
import java.util.List;

/** Answers the page's file inputs with Android's picker. */
final class FilePicker extends WebChromeClient {
  static final int REQUEST = 1;

  private final Activity activity;
  private ValueCallback<Uri[]> waiting;

  FilePicker(Activity activity) {
    this.activity = activity;
  }

  @Override
  public boolean onShowFileChooser(WebView view, ValueCallback<Uri[]> callback, FileChooserParams params) {
    deliver(null);
    waiting = callback;
    String[] types = params.getAcceptTypes();
    Intent pick =
        new Intent(Intent.ACTION_GET_CONTENT)
            .addCategory(Intent.CATEGORY_OPENABLE)
            .setType(types.length == 1 && types[0].contains("/") ? types[0] : "*/*")
            .putExtra(Intent.EXTRA_ALLOW_MULTIPLE, params.getMode() == FileChooserParams.MODE_OPEN_MULTIPLE);
    // A chooser always exists, even on a phone with no picker.
    activity.startActivityForResult(Intent.createChooser(pick, null), REQUEST);
    return true;
  }

  /** The page must hear of a cancel too, as null, or its input never opens again. */
  void deliver(Intent picked) {
    if (waiting == null) return;
    List<Uri> uris = new ArrayList<>();
    ClipData several = picked == null ? null : picked.getClipData();
    if (several != null) {
      for (int index = 0; index < several.getItemCount(); index++) add(uris, several.getItemAt(index).getUri());
    } else if (picked != null) {
      add(uris, picked.getData());
    }
    waiting.onReceiveValue(uris.isEmpty() ? null : uris.toArray(new Uri[0]));
    waiting = null;
  }

  private static void add(List<Uri> uris, Uri uri) {
    if (Shares.isFromAnotherApp(uri)) uris.add(uri);
  }
}
