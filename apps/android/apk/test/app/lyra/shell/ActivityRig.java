package app.lyra.shell;

import static org.junit.Assert.assertTrue;
import static org.robolectric.Shadows.shadowOf;

import android.app.Application;
import android.content.Intent;
import android.content.pm.PackageInfo;
import android.os.Looper;
import android.view.View;
import android.webkit.WebView;
import android.widget.TextView;
import java.util.function.BooleanSupplier;
import org.junit.After;
import org.junit.Before;
import org.junit.runner.RunWith;
import org.robolectric.Robolectric;
import org.robolectric.RobolectricTestRunner;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.android.controller.ActivityController;
import org.robolectric.annotation.Config;
import org.robolectric.shadows.ShadowWebView;

/** The activity on the JVM, with stand-ins for Termux and the server. */
@RunWith(RobolectricTestRunner.class)
@Config(sdk = 35)
public abstract class ActivityRig {
  static StandInServer server;

  public static class TestActivity extends MainActivity {
    boolean movedToBack;

    @Override
    public boolean moveTaskToBack(boolean nonRoot) {
      return movedToBack = true;
    }

    @Override
    int port() {
      return server.port();
    }
  }

  final Application app = RuntimeEnvironment.getApplication();
  ActivityController<TestActivity> controller;
  MainActivity activity;

  @Before
  public void listen() throws Exception {
    server = new StandInServer();
  }

  @After
  public void close() {
    controller.close();
    server.close();
  }

  void launch(Intent intent) {
    controller = Robolectric.buildActivity(TestActivity.class, intent).setup();
    activity = controller.get();
  }

  void installTermux() {
    PackageInfo termux = new PackageInfo();
    termux.packageName = Termux.PACKAGE;
    shadowOf(app.getPackageManager()).installPackage(termux);
  }

  /** Gives the command that Termux was sent. */
  Intent launchWithTermux() throws Exception {
    installTermux();
    shadowOf(app).grantPermissions(Termux.PERMISSION);
    launch(new Intent());
    until(() -> shadowOf(app).peekNextStartedService() != null);
    return shadowOf(app).getNextStartedService();
  }

  void launchToPage() throws Exception {
    server.token = launchWithTermux().getStringExtra("com.termux.RUN_COMMAND_STDIN").trim();
    until(() -> page().getVisibility() == View.VISIBLE);
  }

  static void until(BooleanSupplier condition) throws InterruptedException {
    for (int tries = 0; !condition.getAsBoolean(); tries++) {
      assertTrue("It never happened.", tries < 3000);
      Thread.sleep(10);
      shadowOf(Looper.getMainLooper()).idle();
    }
  }

  String origin() { return "http://127.0.0.1:" + server.port(); }
  String text(int id) { return activity.<TextView>findViewById(id).getText().toString(); }
  WebView page() { return activity.findViewById(R.id.page); }
  ShadowWebView web() { return shadowOf(page()); }
  Bridge bridge() { return (Bridge) web().getJavascriptInterface("LyraShell"); }
}
