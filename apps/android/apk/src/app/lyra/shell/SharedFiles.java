package app.lyra.shell;

import android.content.ContentProvider;
import android.content.ContentValues;
import android.content.Context;
import android.database.Cursor;
import android.database.MatrixCursor;
import android.net.Uri;
import android.os.ParcelFileDescriptor;
import android.provider.OpenableColumns;
import java.io.File;
import java.io.FileNotFoundException;
import java.net.URLConnection;
import java.util.UUID;

/** Copies of shared files, each readable only by the app that it was sent to. */
public final class SharedFiles extends ContentProvider {
  private static final String AUTHORITY = "app.lyra.shell.files";
  private static final long KEPT_MS = 3_600_000;
  private static final String[] COLUMNS = {OpenableColumns.DISPLAY_NAME, OpenableColumns.SIZE};

  private static File root(Context context) {
    return new File(context.getCacheDir(), "shared");
  }

  /** A place for a copy, in a folder of its own. Older copies make room. */
  static File newFile(Context context, String name) {
    for (File old : within(root(context))) {
      if (System.currentTimeMillis() - old.lastModified() < KEPT_MS) continue;
      for (File copy : within(old)) copy.delete();
      old.delete();
    }
    File folder = new File(root(context), UUID.randomUUID().toString());
    folder.mkdirs();
    return new File(folder, name.replace('/', '_'));
  }

  static Uri uriOf(File file) {
    Uri.Builder uri = new Uri.Builder().scheme("content").authority(AUTHORITY);
    return uri.appendPath(file.getParentFile().getName()).appendPath(file.getName()).build();
  }

  private static File[] within(File folder) {
    File[] files = folder.listFiles();
    return files == null ? new File[0] : files;
  }

  /** Looks among the copies, and builds no path from the address. */
  private File find(Uri uri) {
    for (File folder : within(root(getContext()))) {
      for (File copy : within(folder)) if (uriOf(copy).getPathSegments().equals(uri.getPathSegments())) return copy;
    }
    return null;
  }

  @Override
  public ParcelFileDescriptor openFile(Uri uri, String mode) throws FileNotFoundException {
    File copy = find(uri);
    if (copy == null) throw new FileNotFoundException(uri.toString());
    return ParcelFileDescriptor.open(copy, ParcelFileDescriptor.MODE_READ_ONLY);
  }

  @Override
  public Cursor query(Uri uri, String[] wanted, String selection, String[] values, String order) {
    MatrixCursor cursor = new MatrixCursor(wanted == null ? COLUMNS : wanted);
    File copy = find(uri);
    if (copy != null) cursor.newRow().add(COLUMNS[0], copy.getName()).add(COLUMNS[1], copy.length());
    return cursor;
  }

  @Override
  public String getType(Uri uri) {
    String type = URLConnection.guessContentTypeFromName(uri.toString());
    return type == null ? "application/octet-stream" : type;
  }

  @Override
  public boolean onCreate() {
    return true;
  }

  @Override
  public Uri insert(Uri uri, ContentValues values) {
    return null;
  }

  @Override
  public int update(Uri uri, ContentValues values, String selection, String[] arguments) {
    return 0;
  }

  @Override
  public int delete(Uri uri, String selection, String[] arguments) {
    return 0;
  }
}
