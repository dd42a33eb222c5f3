package dev.firesteel.kubernetes.pods;

import java.util.List;

/** Where things are in a driver's or an executor's container. */
final class PodLayout {
  /** The image has the distribution here. */
  static final String HOME = "/opt/firesteel";

  /** What the application's Secrets hold is mounted here. */
  static final String HANDED_OVER = "/var/run/firesteel";

  /** The folder of configuration files in {@link #HANDED_OVER}. */
  static final String CONF = "conf";

  static final String WORK = "/var/firesteel/work";
  static final String SCRATCH = "/var/firesteel/scratch";

  /** The variable that holds the pod's address. */
  static final String POD_IP = "SPARK_LOCAL_IP";

  static final List<String> CLASS_PATH =
      List.of(HANDED_OVER + "/" + CONF, HOME + "/conf", HOME + "/jars/*");

  private PodLayout() {}
}
