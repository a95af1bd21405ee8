package app.lyra.shell;

import android.app.Activity;
import android.app.PendingIntent;
import android.content.ActivityNotFoundException;
import android.content.ClipData;
import android.content.ClipboardManager;
import android.content.Intent;
import android.net.Uri;
import android.os.Bundle;
import android.provider.Settings;
import android.view.View;
import android.webkit.WebSettings;
import android.webkit.WebView;
import android.widget.TextView;
import android.widget.Toast;

/** Shows Lyra once its server has proved itself, and until then starts it or says what is missing. */
public class MainActivity extends Activity implements View.OnClickListener {
  static final int COMMAND_ENDED = 2;
  static final int NO_RESULT = -1;

  private static final long START_PATIENCE_MS = 30_000;
  private static final String BLANK = "about:blank";

  private final Shares shares = new Shares();
  private final FilePicker picker = new FilePicker(this);
  private Server server;
  private Downloads downloads;
  private WebView page;
  private Probe probe;
  private boolean justLoaded;
  /** Where an intent wants the page to open, as the end of its fragment. */
  private String place = "";
  /** Null while the page is shown. */
  private Status status = Status.STARTING;

  /** Tests use a free port. */
  int port() {
    return Server.PORT;
  }

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    setContentView(R.layout.main);
    findViewById(R.id.mend).setOnClickListener(this);
    findViewById(R.id.retry).setOnClickListener(this);
    server = new Server(port(), getSharedPreferences("server-v1", MODE_PRIVATE));
    page = findViewById(R.id.page);
    WebSettings settings = page.getSettings();
    settings.setJavaScriptEnabled(true);
    settings.setDomStorageEnabled(true);
    settings.setAllowFileAccess(false);
    page.setBackgroundColor(getColor(R.color.page));
    page.setWebViewClient(new Navigation(this, server.origin));
    page.setWebChromeClient(picker);
    downloads = new Downloads(this, server);
    page.addJavascriptInterface(new Bridge(shares, downloads, new Shortcuts(this)), "LyraShell");
    if (saved == null) onNewIntent(getIntent());
  }

  /** Android may have ended Termux while the app was out of sight. */
  @Override
  protected void onStart() {
    super.onStart();
    connect();
  }

  @Override
  protected void onStop() {
    probe.cancel();
    super.onStop();
  }

  @Override
  protected void onDestroy() {
    page.destroy();
    super.onDestroy();
  }

  private void connect() {
    if (status != null) show(Status.STARTING, "");
    ask(
        new Probe(server, 0) {
          @Override
          void onEnd(boolean proved) {
            if (proved) showPage();
            else startServer();
          }
        });
  }

  private void startServer() {
    Status obstacle = Termux.obstacle(this);
    show(obstacle == null ? Status.STARTING : obstacle, "");
    if (obstacle != null) return;
    PendingIntent whenEnded = createPendingResult(COMMAND_ENDED, new Intent(), 0);
    try {
      startForegroundService(Termux.serve(server.port, server.token, whenEnded));
    } catch (SecurityException | IllegalStateException refused) {
      show(Status.NO_ANSWER, refused.toString());
      return;
    }
    ask(
        new Probe(server, START_PATIENCE_MS) {
          @Override
          void onEnd(boolean proved) {
            if (proved) showPage();
            else if (status == Status.STARTING) show(Status.NO_ANSWER, "");
          }
        });
  }

  private void ask(Probe next) {
    if (probe != null) probe.cancel();
    probe = next;
    next.start();
  }

  private void showPage() {
    if (status == null && !place.isEmpty()) loadPage();
    if (status == null) return;
    status = null;
    justLoaded = true;
    loadPage();
    page.setVisibility(View.VISIBLE);
    setVisible(R.id.status, false);
  }

  private void loadPage() {
    page.loadUrl(server.origin + "/#token=" + server.token + place);
    place = "";
  }

  void show(Status next, String detail) {
    // A page left running would offer its token to whatever takes the port next.
    if (status == null) page.loadUrl(BLANK);
    status = next;
    boolean problem = next != Status.STARTING;
    ((TextView) findViewById(R.id.message)).setText(next.message);
    ((TextView) findViewById(R.id.detail)).setText(detail);
    if (problem) ((TextView) findViewById(R.id.mend)).setText(next.button);
    setVisible(R.id.spinner, !problem);
    setVisible(R.id.detail, !detail.isEmpty());
    setVisible(R.id.mend, problem);
    setVisible(R.id.retry, problem);
    setVisible(R.id.status, true);
    page.setVisibility(View.INVISIBLE);
  }

  private void setVisible(int id, boolean visible) {
    findViewById(id).setVisibility(visible ? View.VISIBLE : View.GONE);
  }

  @Override
  public void onClick(View button) {
    if (button.getId() == R.id.retry) {
      connect();
    } else if (status == Status.NO_TERMUX) {
      open(new Intent(Intent.ACTION_VIEW, Uri.parse(Termux.DOWNLOAD)));
    } else if (status == Status.NO_PERMISSION) {
      requestPermissions(new String[] {Termux.PERMISSION}, 0);
    } else if (status == Status.PERMISSION_REFUSED) {
      open(new Intent(Settings.ACTION_APPLICATION_DETAILS_SETTINGS, Uri.parse("package:" + getPackageName())));
    } else {
      if (status == Status.EXTERNAL_APPS_OFF) {
        ClipData command = ClipData.newPlainText("Lyra", Termux.ALLOW_EXTERNAL_APPS);
        getSystemService(ClipboardManager.class).setPrimaryClip(command);
      }
      open(Intent.makeMainActivity(Termux.SCREEN).addFlags(Intent.FLAG_ACTIVITY_NEW_TASK));
    }
  }

  void open(Intent intent) {
    open(intent, NO_RESULT);
  }

  void open(Intent intent, int request) {
    try {
      startActivityForResult(intent, request);
    } catch (ActivityNotFoundException none) {
      Toast.makeText(this, R.string.no_app, Toast.LENGTH_LONG).show();
    }
  }

  @Override
  public void onRequestPermissionsResult(int request, String[] permissions, int[] results) {
    if (Termux.obstacle(this) == Status.NO_PERMISSION) show(Status.PERMISSION_REFUSED, "");
    else connect();
  }

  @Override
  protected void onActivityResult(int request, int code, Intent data) {
    if (request == FilePicker.REQUEST) picker.deliver(code == RESULT_OK ? data : null);
    if (request == Downloads.REQUEST) downloads.deliver(code == RESULT_OK && data != null ? data.getData() : null);
    if (request != COMMAND_ENDED || data == null || !data.hasExtra("result")) return;
    Bundle result = data.getBundleExtra("result");
    Status failure = Termux.failure(result);
    // The probe goes on, since this may be old news of a server that Android ended.
    if (failure == Status.EXTERNAL_APPS_OFF) show(failure, Termux.ALLOW_EXTERNAL_APPS);
    else if (failure != null) show(failure, Termux.complaint(result));
    else if (status == null) connect();
  }

  @Override
  protected void onNewIntent(Intent intent) {
    String wanted = Place.of(intent);
    if (wanted != null) {
      place = "&" + wanted;
      connect();
    }
    if (!Shares.isShare(intent)) return;
    new Thread() {
      @Override
      public void run() {
        boolean whole = shares.receive(intent, getContentResolver());
        runOnUiThread(
            new Runnable() {
              @Override
              public void run() {
                String cut = getString(R.string.share_cut, Shares.MOST_FILES, Shares.MOST_MIB);
                if (!whole) Toast.makeText(MainActivity.this, cut, Toast.LENGTH_LONG).show();
                announceShare();
              }
            });
      }
    }.start();
  }

  void onPageLoaded() {
    // The back key must not lead to the blank page that stood in while the server was away.
    if (justLoaded) page.clearHistory();
    justLoaded = false;
    announceShare();
  }

  private void announceShare() {
    if (status == null && !isDestroyed()) page.evaluateJavascript("dispatchEvent(new Event('lyra-share'))", null);
  }

  @Override
  public void onBackPressed() {
    if (status == null && page.canGoBack()) page.goBack();
    else moveTaskToBack(true);
  }
}
