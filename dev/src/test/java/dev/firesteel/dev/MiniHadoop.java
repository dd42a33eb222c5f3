package dev.firesteel.dev;

import dev.firesteel.common.Hosts;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.MiniYARNCluster;

/**
 * A real HDFS and YARN on loopback, in a JVM of their own that ends with its standard input. When
 * they are up, it writes what a client needs to {@code conf/core-site.xml} in its working folder.
 */
final class MiniHadoop {
  private MiniHadoop() {}

  public static void main(String[] arguments) {
    try {
      start();
      System.in.transferTo(OutputStream.nullOutputStream());
    } catch (Throwable failure) {
      failure.printStackTrace();
    } finally {
      ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
      Runtime.getRuntime().halt(0);
    }
  }

  private static void start() throws Exception {
    Configuration conf = new YarnConfiguration();
    Path folder = Path.of("").toAbsolutePath();
    conf.set("hadoop.tmp.dir", folder.resolve("tmp").toString());
    conf.set(
        YarnConfiguration.FS_NODE_ATTRIBUTE_STORE_ROOT_DIR,
        folder.resolve("attributes").toUri().toString());
    // Containers' launch scripts stay, for tests to read.
    conf.setInt(YarnConfiguration.DEBUG_NM_DELETE_DELAY_SEC, 3600);
    conf.set(YarnConfiguration.RM_BIND_HOST, Hosts.LOOPBACK);
    conf.set(YarnConfiguration.NM_BIND_HOST, Hosts.LOOPBACK);
    conf.setInt(YarnConfiguration.RM_NM_HEARTBEAT_INTERVAL_MS, 100);
    conf.setInt(YarnConfiguration.RM_SCHEDULER_MINIMUM_ALLOCATION_MB, 128);
    conf.setInt(YarnConfiguration.RM_SCHEDULER_MAXIMUM_ALLOCATION_MB, 2048);
    conf.setBoolean(YarnConfiguration.NM_DISK_HEALTH_CHECK_ENABLE, false);
    conf.set("yarn.scheduler.capacity.root.queues", "default,reports");
    conf.set("yarn.scheduler.capacity.root.default.capacity", "50");
    conf.set("yarn.scheduler.capacity.root.reports.capacity", "50");
    conf.set("yarn.scheduler.capacity.root.default.user-limit-factor", "2");
    conf.set("yarn.scheduler.capacity.root.reports.user-limit-factor", "2");
    conf.set("yarn.scheduler.capacity.maximum-am-resource-percent", "1");

    MiniDFSCluster hdfs = new MiniDFSCluster.Builder(conf, folder.resolve("hdfs").toFile()).build();
    hdfs.waitActive();
    MiniYARNCluster yarn = new MiniYARNCluster("yarn", 1, 1, 1);
    yarn.init(conf);
    yarn.start();
    yarn.waitForNodeManagersToConnect(60_000);
    publish(yarn.getConfig());
  }

  private static void publish(Configuration cluster) throws IOException {
    Configuration client = new Configuration(false);
    for (String key :
        List.of(
            "fs.defaultFS",
            "dfs.replication",
            YarnConfiguration.RM_ADDRESS,
            YarnConfiguration.RM_SCHEDULER_ADDRESS)) {
      client.set(key, cluster.get(key));
    }
    Path draft = Files.createDirectory(Path.of("draft"));
    try (OutputStream out = Files.newOutputStream(draft.resolve("core-site.xml"))) {
      client.writeXml(out);
    }
    Files.move(draft, Path.of("conf"));
  }
}
