package app.lyra.shell;

import android.content.ContentResolver;
import android.content.Intent;
import android.database.Cursor;
import android.net.Uri;
import android.os.Parcelable;
import android.provider.OpenableColumns;
import android.util.Base64;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;

/** Holds the newest share from another app until the page takes it. The page knows it as `window.LyraShell`. */
public final class Shares {
  static final int MOST_FILES = 10;
  static final int MOST_MIB = 20;

  private String waiting = "";

  /** "" or the JSON `{ text, files: [{ name, type, data }] }`, once. */
  synchronized String take() {
    String taken = waiting;
    waiting = "";
    return taken;
  }

  static boolean isShare(Intent intent) {
    // Coming back through the recent apps delivers the old intent again.
    if ((intent.getFlags() & Intent.FLAG_ACTIVITY_LAUNCHED_FROM_HISTORY) != 0) return false;
    return Intent.ACTION_SEND.equals(intent.getAction()) || Intent.ACTION_SEND_MULTIPLE.equals(intent.getAction());
  }

  /** Reads a share, which may be slow. Gives whether all of it could be kept. */
  boolean receive(Intent intent, ContentResolver resolver) {
    try {
      List<? extends Parcelable> streams = streamsOf(intent);
      JSONArray files = new JSONArray();
      int room = MOST_MIB << 20;
      for (Parcelable stream : streams) {
        if (files.length() < MOST_FILES) room -= addFile(files, (Uri) stream, resolver, room);
      }
      // Android itself keeps an intent, and so its text, under 1 MiB.
      String text = Objects.toString(intent.getCharSequenceExtra(Intent.EXTRA_TEXT), "");
      if (!text.isEmpty() || files.length() > 0) keep(new JSONObject().put("text", text).put("files", files));
      return files.length() == streams.size();
    } catch (JSONException | RuntimeException malformed) {
      return false;
    }
  }

  private synchronized void keep(JSONObject share) {
    waiting = share.toString();
  }

  private static List<? extends Parcelable> streamsOf(Intent intent) {
    if (!intent.hasExtra(Intent.EXTRA_STREAM)) return Collections.emptyList();
    if (Intent.ACTION_SEND_MULTIPLE.equals(intent.getAction())) {
      return intent.getParcelableArrayListExtra(Intent.EXTRA_STREAM);
    }
    Parcelable only = intent.getParcelableExtra(Intent.EXTRA_STREAM);
    return only == null ? Collections.emptyList() : Collections.singletonList(only);
  }

  /** A file: address could name this app's own private files, which hold the token. */
  static boolean isFromAnotherApp(Uri uri) {
    return uri != null && ContentResolver.SCHEME_CONTENT.equals(uri.getScheme());
  }

  /** Adds the file if it can be read and fits. Gives the bytes that it took. */
  private static int addFile(JSONArray files, Uri uri, ContentResolver resolver, int room) throws JSONException {
    if (!isFromAnotherApp(uri)) return 0;
    try (InputStream input = resolver.openInputStream(uri)) {
      byte[] bytes = Streams.read(input, room);
      files.put(
          new JSONObject()
              .put("name", nameOf(uri, resolver))
              .put("type", Objects.toString(resolver.getType(uri), "application/octet-stream"))
              .put("data", Base64.encodeToString(bytes, Base64.NO_WRAP)));
      return bytes.length;
    } catch (IOException | RuntimeException unreadable) {
      return 0;
    }
  }

  private static String nameOf(Uri uri, ContentResolver resolver) {
    try (Cursor row = resolver.query(uri, new String[] {OpenableColumns.DISPLAY_NAME}, null, null, null)) {
      int column = row != null && row.moveToFirst() ? row.getColumnIndex(OpenableColumns.DISPLAY_NAME) : -1;
      String name = column < 0 ? null : row.getString(column);
      return name != null ? name : Objects.toString(uri.getLastPathSegment(), "shared");
    }
  }
}
