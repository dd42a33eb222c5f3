package dev.firesteel.core.env;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where an application runs. */
public sealed interface MasterUrl {
  Setting<Optional<String>> MASTER =
      Setting.optionalString("spark.master")
          .describedAs(
              "Where to run: local, local[N], local[N,F], local-cluster[N,C,M], spark://host:port, yarn or k8s://https://host:port.");

  /** Threads in the driver's JVM; a task gets {@code maxFailures} attempts. */
  record Local(int threads, int maxFailures) implements MasterUrl {}

  /** A Master and Workers in the driver's JVM, whose executors are child JVMs. */
  record LocalCluster(int workers, int coresPerWorker, int memoryMiBPerWorker)
      implements MasterUrl {}

  /** Anything else: it is for a cluster manager to accept. */
  record Other(String url) implements MasterUrl {}

  static MasterUrl parse(String url) {
    if (url.equals("local")) {
      return new Local(1, 1);
    }
    Matcher local = Pattern.compile("local\\[([0-9]+|\\*)(?:\\s*,\\s*([0-9]+))?]").matcher(url);
    if (local.matches()) {
      int threads =
          local.group(1).equals("*")
              ? Runtime.getRuntime().availableProcessors()
              : Integer.parseInt(local.group(1));
      return new Local(threads, local.group(2) == null ? 1 : Integer.parseInt(local.group(2)));
    }
    Matcher cluster =
        Pattern.compile("local-cluster\\[\\s*([0-9]+)\\s*,\\s*([0-9]+)\\s*,\\s*([0-9]+)\\s*]")
            .matcher(url);
    if (cluster.matches()) {
      return new LocalCluster(
          Integer.parseInt(cluster.group(1)),
          Integer.parseInt(cluster.group(2)),
          Integer.parseInt(cluster.group(3)));
    }
    return new Other(url);
  }

  /**
   * Whether the master is {@code local} or {@code local-cluster}, which listen on loopback alone.
   */
  static boolean staysOnThisHost(Settings settings) {
    return settings.get(MASTER).orElse("").startsWith("local");
  }

  /** A standalone cluster has a secret before the application does. Other drivers may make one. */
  static boolean sharesClusterSecret(Settings settings) {
    return settings.get(MASTER).orElse("").startsWith("spark://");
  }
}
