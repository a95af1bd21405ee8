package app.lyra.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;
import static org.robolectric.Shadows.shadowOf;

import android.app.Activity;
import android.content.ClipData;
import android.content.Intent;
import android.database.Cursor;
import android.net.Uri;
import android.os.ParcelFileDescriptor;
import android.webkit.WebChromeClient;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileInputStream;
import java.util.ArrayList;
import java.util.List;
import org.json.JSONObject;
import org.junit.Test;
import org.robolectric.Robolectric;
import org.robolectric.shadows.ShadowToast;

public class TransfersTest extends ActivityRig {
  @Test
  public void handsAShareToThePageOnce() throws Exception {
    launchToPage();
    Uri photo = offer("a.jpg", "picture".getBytes(UTF_8));
    controller.newIntent(
        new Intent(Intent.ACTION_SEND).putExtra(Intent.EXTRA_TEXT, "看 \"this\"").putExtra(Intent.EXTRA_STREAM, photo));
    until(() -> String.valueOf(web().getLastEvaluatedJavascript()).contains("lyra-share"));
    JSONObject share = new JSONObject(bridge().takeShare());
    assertEquals("看 \"this\"", share.getString("text"));
    JSONObject file = share.getJSONArray("files").getJSONObject(0);
    assertEquals("a.jpg cGljdHVyZQ==", file.getString("name") + " " + file.getString("data"));
    assertEquals("", bridge().takeShare());
  }

  @Test
  public void leavesOutOfAShareWhatIsTooBigTooManyOrPrivateAndSaysSo() throws Exception {
    ArrayList<Uri> uris = new ArrayList<>();
    uris.add(offer("big", new byte[(Shares.MOST_MIB << 20) + 1]));
    Uri own = Uri.parse("file:///own.xml");
    shadowOf(app.getContentResolver()).registerInputStream(own, new ByteArrayInputStream(new byte[1]));
    uris.add(own);
    for (int index = 0; index <= Shares.MOST_FILES; index++) uris.add(offer("small" + index, new byte[1]));
    launch(new Intent(Intent.ACTION_SEND_MULTIPLE).putParcelableArrayListExtra(Intent.EXTRA_STREAM, uris));
    until(() -> ShadowToast.getTextOfLatestToast() != null);
    var files = new JSONObject(bridge().takeShare()).getJSONArray("files");
    assertEquals(Shares.MOST_FILES, files.length());
    assertEquals("small0", files.getJSONObject(0).getString("name"));
  }

  @Test
  public void answersAFileInputWithThePickedFilesOrACancel() throws Exception {
    launchToPage();
    List<Uri[]> answers = new ArrayList<>();
    Uri[] picked = {Uri.parse("content://files/a"), Uri.parse("content://files/b")};
    Intent result = new Intent();
    result.setClipData(ClipData.newRawUri("", picked[0]));
    result.getClipData().addItem(new ClipData.Item(picked[1]));
    for (int code : new int[] {Activity.RESULT_CANCELED, Activity.RESULT_OK}) {
      web().getWebChromeClient().onShowFileChooser(page(), answers::add, new AnyFiles());
      shadowOf(activity).receiveResult(shadowOf(activity).getNextStartedActivityForResult().intent, code, result);
    }
    assertArrayEquals(new Uri[][] {null, picked}, answers.toArray());
  }

  @Test
  public void savesADownloadWhereThePersonPicksAndOwnsUpToHalfOfOne() throws Exception {
    launchToPage();
    assertArrayEquals(StandInServer.FILE, save("/download/whole", "Saved.").toByteArray());
    save("/download/cut", "The file could not");
    assertEquals(0, save("/hello", "The file could not").size());
  }

  private ByteArrayOutputStream save(String link, String message) throws Exception {
    ShadowToast.reset();
    bridge().save(link, "账单.txt", "text/plain");
    Intent pick = shadowOf(activity).getNextStartedActivityForResult().intent;
    assertEquals(Intent.ACTION_CREATE_DOCUMENT, pick.getAction());
    assertEquals("账单.txt", pick.getStringExtra(Intent.EXTRA_TITLE));
    Uri place = Uri.parse("content://files" + link);
    ByteArrayOutputStream written = new ByteArrayOutputStream();
    shadowOf(app.getContentResolver()).registerOutputStream(place, written);
    shadowOf(activity).receiveResult(pick, Activity.RESULT_OK, new Intent().setData(place));
    until(() -> String.valueOf(ShadowToast.getTextOfLatestToast()).startsWith(message));
    return written;
  }

  @Test
  public void sharesACopyThatTheChosenAppCanRead() throws Exception {
    launchToPage();
    bridge().share("/download/whole", "账单.txt", "text/plain");
    until(() -> shadowOf(app).peekNextStartedActivity() != null);
    Intent send = shadowOf(app).getNextStartedActivity().getParcelableExtra(Intent.EXTRA_INTENT);
    assertEquals("text/plain", send.getType());
    assertTrue((send.getFlags() & Intent.FLAG_GRANT_READ_URI_PERMISSION) != 0);
    Uri uri = send.getParcelableExtra(Intent.EXTRA_STREAM);
    SharedFiles provider = Robolectric.setupContentProvider(SharedFiles.class);
    try (Cursor row = provider.query(uri, null, null, null, null);
        ParcelFileDescriptor file = provider.openFile(uri, "r")) {
      assertTrue(row.moveToFirst());
      assertEquals("账单.txt", row.getString(0));
      assertArrayEquals(StandInServer.FILE, new FileInputStream(file.getFileDescriptor()).readAllBytes());
    }
    assertEquals(0, provider.query(Uri.withAppendedPath(uri, "../other"), null, null, null, null).getCount());
  }

  private static class AnyFiles extends WebChromeClient.FileChooserParams {
    public int getMode() { return MODE_OPEN_MULTIPLE; }
    public String[] getAcceptTypes() { return new String[] {""}; }
    public boolean isCaptureEnabled() { return false; }
    public CharSequence getTitle() { return null; }
    public String getFilenameHint() { return null; }
    public Intent createIntent() { return null; }
  }

  private Uri offer(String name, byte[] bytes) {
    Uri uri = Uri.parse("content://files/" + name);
    shadowOf(app.getContentResolver()).registerInputStream(uri, new ByteArrayInputStream(bytes));
    return uri;
  }
}
