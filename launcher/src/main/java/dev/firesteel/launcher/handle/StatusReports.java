package dev.firesteel.launcher.handle;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.spark.SparkConf;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerApplicationStart;

/** The child's end: tells the SparkLauncher that started this process, if one did, how it fares. */
public final class StatusReports {
  static final Setting<Optional<String>> SOCKET =
      Setting.optionalString("spark.firesteel.launcher.socket")
          .describedAs("Set by SparkLauncher: where the application reports its state.");

  private final Optional<String> socket;

  public StatusReports(Settings settings) {
    socket = settings.get(SOCKET);
  }

  public void connected() {
    send(Report.Kind.CONNECTED, "");
  }

  public void failed(String reason) {
    send(Report.Kind.FAILED, reason);
  }

  private void send(Report.Kind kind, String detail) {
    if (socket.isPresent()) {
      new Report(kind, detail).sendTo(Path.of(socket.get()));
    }
  }

  /** Reports the id of each context that starts. The context makes it by reflection. */
  public static final class Listener extends SparkListener {
    private final StatusReports reports;

    public Listener(SparkConf conf) {
      reports = new StatusReports(conf.toSettings());
    }

    @Override
    public void onApplicationStart(SparkListenerApplicationStart start) {
      reports.send(Report.Kind.RUNNING, start.appId().get());
    }
  }
}
