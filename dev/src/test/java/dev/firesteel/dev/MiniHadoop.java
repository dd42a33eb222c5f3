package dev.firesteel.dev;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.firesteel.common.Hosts;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.MiniYARNCluster;
import org.apache.hadoop.yarn.server.nodemanager.NodeManager;

/**
 * A real HDFS and YARN on loopback, in a JVM of their own that ends with its standard input, each
 * line of which names a node to crash. When they are up, it writes what a client needs to {@code
 * conf/core-site.xml} in its working folder.
 */
final class MiniHadoop {
  private static final int NODES = 2;

  private MiniHadoop() {}

  public static void main(String[] arguments) {
    try {
      MiniYARNCluster yarn = start(arguments[0].equals("kerberos"));
      new BufferedReader(new InputStreamReader(System.in, UTF_8))
          .lines()
          .forEach(node -> crash(yarn, node));
    } catch (Throwable failure) {
      failure.printStackTrace();
    } finally {
      ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
      Runtime.getRuntime().halt(0);
    }
  }

  private static MiniYARNCluster start(boolean isSecured) throws Exception {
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
    conf.setInt(YarnConfiguration.YARN_MINICLUSTER_NM_PMEM_MB, 2048);
    conf.setBoolean(YarnConfiguration.YARN_MINICLUSTER_CONTROL_RESOURCE_MONITORING, true);
    conf.setBoolean(YarnConfiguration.NM_VMEM_CHECK_ENABLED, true);
    // Otherwise a NodeManager leaves its limits to cgroups, and checks nothing.
    conf.setBoolean(YarnConfiguration.NM_MEMORY_RESOURCE_ENFORCED, false);
    conf.setInt(YarnConfiguration.NM_CONTAINER_MON_INTERVAL_MS, 1000);
    // Both nodes have one host name.
    conf.setBoolean(YarnConfiguration.RM_SCHEDULER_INCLUDE_PORT_IN_NODE_NAME, true);
    conf.setBoolean(YarnConfiguration.NM_DISK_HEALTH_CHECK_ENABLE, false);
    conf.set("yarn.scheduler.capacity.root.queues", "default,reports");
    conf.set("yarn.scheduler.capacity.root.default.capacity", "50");
    conf.set("yarn.scheduler.capacity.root.reports.capacity", "50");
    conf.set("yarn.scheduler.capacity.root.default.user-limit-factor", "2");
    conf.set("yarn.scheduler.capacity.root.reports.user-limit-factor", "2");
    conf.set("yarn.scheduler.capacity.maximum-am-resource-percent", "1");

    conf.set("hadoop.proxyuser." + System.getProperty("user.name") + ".hosts", "*");
    conf.set("hadoop.proxyuser." + System.getProperty("user.name") + ".users", "bob");
    Map<String, String> security = isSecured ? SecuredHadoop.secure(conf) : Map.of();
    Configuration beforeHdfs = new Configuration(conf);
    MiniDFSCluster hdfs = new MiniDFSCluster.Builder(conf, folder.resolve("hdfs").toFile()).build();
    hdfs.waitActive();
    makeHomes(hdfs);
    if (isSecured) {
      makeHomes(SecuredHadoop.startBriefHdfs(beforeHdfs));
    }
    MiniYARNCluster yarn = new MiniYARNCluster("yarn", NODES, 1, 1);
    yarn.init(conf);
    yarn.start();
    yarn.waitForNodeManagersToConnect(60_000);
    publish(yarn.getConfig(), security);
    return yarn;
  }

  private static void makeHomes(MiniDFSCluster cluster) throws IOException {
    FileSystem hdfs = cluster.getFileSystem();
    for (String user : List.of("alice", "bob")) {
      var home = new org.apache.hadoop.fs.Path("/user/" + user);
      FileSystem.mkdirs(hdfs, home, new FsPermission("700"));
      hdfs.setOwner(home, user, user);
    }
  }

  /** Its containers die, and the ResourceManager hears nothing of it. */
  private static void crash(MiniYARNCluster yarn, String name) {
    for (int i = 0; i < NODES; i++) {
      NodeManager node = yarn.getNodeManager(i);
      if (node.getNMContext().getNodeId().toString().equals(name)) {
        node.getNMContext().setDecommissioned(true); // Or it would unregister.
        node.getNodeStatusUpdater().stop();
        node.stop();
      }
    }
  }

  private static void publish(Configuration cluster, Map<String, String> security)
      throws IOException {
    Configuration client = new Configuration(false);
    security.forEach(client::set);
    for (String key :
        List.of(
            "fs.defaultFS",
            "dfs.replication",
            YarnConfiguration.RM_SCHEDULER_INCLUDE_PORT_IN_NODE_NAME,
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
