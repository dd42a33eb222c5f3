package dev.firesteel.yarn.launch;

import dev.firesteel.common.Settings;
import dev.firesteel.hadoop.HadoopConfigurations;
import org.apache.hadoop.yarn.conf.HAUtil;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** Makes the configuration with which we talk to YARN, and refuses a cluster that we cannot use. */
public final class YarnConfigurations {
  private YarnConfigurations() {}

  public static YarnConfiguration create(Settings settings) {
    YarnConfiguration configuration = new YarnConfiguration(HadoopConfigurations.create(settings));
    boolean namesNoCluster =
        !HAUtil.isHAEnabled(configuration)
            && YarnConfiguration.DEFAULT_RM_ADDRESS.equals(
                configuration.get(YarnConfiguration.RM_ADDRESS))
            && System.getenv().getOrDefault("HADOOP_CONF_DIR", "").isBlank()
            && System.getenv().getOrDefault("YARN_CONF_DIR", "").isBlank();
    if (namesNoCluster) {
      throw new IllegalArgumentException(
          "When running with master 'yarn' either HADOOP_CONF_DIR or YARN_CONF_DIR must be set in"
              + " the environment. Set it to the folder of the cluster's yarn-site.xml.");
    }
    // We publish nothing there, and its client needs libraries that Hadoop's client jars lack.
    configuration.setBoolean(YarnConfiguration.TIMELINE_SERVICE_ENABLED, false);
    // Staging is deleted in a shutdown hook, which would race with Hadoop's own.
    configuration.setBoolean("fs.automatic.close", false);
    return configuration;
  }
}
