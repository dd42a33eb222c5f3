package dev.firesteel.deploy.history;

import dev.firesteel.common.Hosts;
import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.data.io.HadoopLogin;
import dev.firesteel.deploy.daemon.DaemonCommand;
import dev.firesteel.monitoring.history.HistoryServer;
import dev.firesteel.monitoring.ui.Site;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs a history server as a process of its own. */
@Command(
    name = "HistoryServer",
    description = "Serves the web UI of applications from their event logs.")
public final class HistoryCommandLine extends DaemonCommand {
  static final Setting<Integer> PORT =
      Setting.integer("spark.history.ui.port", 18080)
          .atLeast(0)
          .describedAs("The port of the history server; if it is taken, the next free one.");
  static final Setting<Boolean> KERBEROS =
      Setting.bool("spark.history.kerberos.enabled", false)
          .describedAs("Whether the history server logs in with a keytab.");
  static final Setting<String> PRINCIPAL =
      Setting.string("spark.history.kerberos.principal", "").describedAs("Whom it logs in as.");
  static final Setting<String> KEYTAB =
      Setting.string("spark.history.kerberos.keytab", "").describedAs("That principal's keytab.");

  @Parameters(
      paramLabel = "PATH",
      description = "Event logs, or folders of them (default: spark.history.fs.logDirectory).")
  List<String> paths = new ArrayList<>();

  @Option(
      names = "--private",
      description = "Listen on loopback, and print a link with a token of its own.")
  boolean isPrivate;

  public static void main(String[] arguments) {
    System.exit(new HistoryCommandLine().execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Settings settings =
        isPrivate
            ? SecurityManager.withRandomSecret(
                givenSettings().with(SecurityManager.AUTHENTICATE.key(), "true"))
            : settings();
    if (!paths.isEmpty()) {
      settings = settings.with(HistoryServer.LOG_DIRECTORY.key(), String.join(",", paths));
    }
    if (settings.get(KERBEROS)) {
      logIn(settings);
    }
    SecurityManager security = new SecurityManager(settings);
    String host = host(isPrivate ? Optional.of(Hosts.LOOPBACK) : Optional.empty());
    try (HistoryServer server = new HistoryServer(host, settings.get(PORT), settings, security)) {
      System.out.println(
          isPrivate
              ? "Open "
                  + Site.signInLink(server.url(), security.httpToken(), server.firstPath())
                  + "\nCtrl-C stops this server."
              : "HistoryServer is up at " + server.url());
      Thread.currentThread().join();
    }
    return 0;
  }

  private static void logIn(Settings settings) {
    if (settings.get(PRINCIPAL).isBlank() || settings.get(KEYTAB).isBlank()) {
      throw new IllegalArgumentException(KERBEROS + " needs " + PRINCIPAL + " and " + KEYTAB + ".");
    }
    HadoopLogin.perform(
        settings
            .with(HadoopLogin.PRINCIPAL.key(), settings.get(PRINCIPAL))
            .with(HadoopLogin.KEYTAB.key(), settings.get(KEYTAB))
            .with(HadoopLogin.PROXY_USER.key(), ""));
  }
}
