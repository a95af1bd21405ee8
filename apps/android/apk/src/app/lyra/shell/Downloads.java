package app.lyra.shell;

import android.content.ClipData;
import android.content.Intent;
import android.net.Uri;
import android.provider.DocumentsContract;
import android.widget.Toast;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Takes files from the server to a place that the person picks, or to another app. Neither needs a permission. */
final class Downloads {
  static final int REQUEST = 3;

  private final MainActivity activity;
  private final Server server;
  /** The link for which a place is being picked. */
  private volatile String waiting;

  Downloads(MainActivity activity, Server server) {
    this.activity = activity;
    this.server = server;
  }

  void save(String path, String name, String type) {
    waiting = path;
    Intent pick =
        new Intent(Intent.ACTION_CREATE_DOCUMENT)
            .addCategory(Intent.CATEGORY_OPENABLE)
            .setType(type)
            .putExtra(Intent.EXTRA_TITLE, name);
    open(pick, REQUEST);
  }

  /** `place` is null after a cancel. */
  void deliver(Uri place) {
    String path = waiting;
    waiting = null;
    if (!Shares.isFromAnotherApp(place)) return;
    new Thread() {
      @Override
      public void run() {
        try (OutputStream output = activity.getContentResolver().openOutputStream(place)) {
          server.download(path, output);
        } catch (IOException | RuntimeException failed) {
          discard(place);
          say(R.string.download_failed);
          return;
        }
        say(R.string.saved);
      }
    }.start();
  }

  void share(String path, String name, String type) {
    new Thread() {
      @Override
      public void run() {
        File file = SharedFiles.newFile(activity, name);
        try (OutputStream output = new FileOutputStream(file)) {
          server.download(path, output);
        } catch (IOException failed) {
          file.delete();
          say(R.string.download_failed);
          return;
        }
        Uri uri = SharedFiles.uriOf(file);
        Intent send = new Intent(Intent.ACTION_SEND).setType(type).putExtra(Intent.EXTRA_STREAM, uri);
        send.addFlags(Intent.FLAG_GRANT_READ_URI_PERMISSION).setClipData(ClipData.newRawUri(name, uri));
        open(Intent.createChooser(send, null), MainActivity.NO_RESULT);
      }
    }.start();
  }

  /** Half a file must not pass for the whole. */
  private void discard(Uri place) {
    try {
      DocumentsContract.deleteDocument(activity.getContentResolver(), place);
    } catch (IOException | RuntimeException kept) {
      // Its provider does not delete, and the message says that the file is not whole.
    }
  }

  private void open(Intent intent, int request) {
    activity.runOnUiThread(
        new Runnable() {
          @Override
          public void run() {
            activity.open(intent, request);
          }
        });
  }

  private void say(int message) {
    activity.runOnUiThread(
        new Runnable() {
          @Override
          public void run() {
            Toast.makeText(activity, message, Toast.LENGTH_LONG).show();
          }
        });
  }
}
