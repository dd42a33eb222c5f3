package dev.firesteel.deploy.recovery;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.retry.RetryNTimes;
import org.apache.zookeeper.client.ConnectStringParser;
import org.apache.zookeeper.common.PathUtils;

/** Makes a client that is confined to the cluster's folder, whose nodes only it may touch. */
final class ZooKeeperClients {
  static final Setting<String> URL =
      Setting.string("spark.deploy.zookeeper.url", "")
          .describedAs("The servers of `ZOOKEEPER` recovery: `host:port[,host:port...]`.");
  static final Setting<String> FOLDER =
      Setting.string("spark.deploy.zookeeper.dir", "/spark")
          .describedAs("The path in ZooKeeper that this cluster's Masters share.");
  static final Setting<Duration> SESSION_TIMEOUT =
      Setting.duration("spark.firesteel.zookeeper.sessionTimeout", "15s", TimeUnit.SECONDS)
          .describedAs(
              "How long ZooKeeper waits for a silent leader before a standby takes over. Its servers have bounds of their own.");

  /** Never an application's id, so the password opens nothing else. */
  private static final String PASSWORD_PURPOSE = "zookeeper password";

  private static final int CONNECT_MILLIS = 3000;

  private ZooKeeperClients() {}

  static CuratorFramework create(Settings settings, SecurityManager security, ZooKeeperAcl acl) {
    int sessionMillis = (int) Math.min(Integer.MAX_VALUE, settings.get(SESSION_TIMEOUT).toMillis());
    // A write blocks the Master, which does better to step down than to wait through retries.
    CuratorFrameworkFactory.Builder builder =
        CuratorFrameworkFactory.builder()
            .connectString(servers(settings))
            .namespace(namespace(settings))
            .sessionTimeoutMs(sessionMillis)
            .connectionTimeoutMs(Math.min(CONNECT_MILLIS, sessionMillis))
            .retryPolicy(new RetryNTimes(1, 100))
            .aclProvider(acl)
            .ensembleTracker(false)
            .defaultData(new byte[0]);
    if (security.isAuthenticationEnabled()) {
      builder.authorization("digest", login(security).getBytes(UTF_8));
    }
    return builder.build();
  }

  static ZooKeeperAcl acl(Settings settings, SecurityManager security) {
    return new ZooKeeperAcl("/" + namespace(settings), security.isAuthenticationEnabled());
  }

  private static String login(SecurityManager security) {
    return "firesteel:" + security.applicationSecret(PASSWORD_PURPOSE);
  }

  private static String servers(Settings settings) {
    String servers = settings.get(URL).strip();
    try {
      if (!servers.contains("://")
          && !new ConnectStringParser(servers).getServerAddresses().isEmpty()) {
        return servers;
      }
    } catch (IllegalArgumentException e) {
      throw badServers(servers);
    }
    throw badServers(servers);
  }

  private static IllegalArgumentException badServers(String servers) {
    return new IllegalArgumentException(
        "ZOOKEEPER recovery needs %s=host:port[,host:port...], and it is '%s'."
            .formatted(URL.key(), servers));
  }

  /** A node of our own, so that Spark's Masters, or their remains, can have the same folder. */
  private static String namespace(Settings settings) {
    String folder = settings.get(FOLDER).strip();
    String path = folder + (folder.endsWith("/") ? "" : "/") + "firesteel";
    try {
      PathUtils.validatePath(path);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          FOLDER.key() + "=" + folder + " is not a path like /spark: " + e.getMessage(), e);
    }
    return path.substring(1);
  }
}
