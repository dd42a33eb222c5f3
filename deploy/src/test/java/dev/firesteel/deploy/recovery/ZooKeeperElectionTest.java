package dev.firesteel.deploy.recovery;

import static dev.firesteel.deploy.recovery.Contender.bytes;
import static dev.firesteel.deploy.recovery.Contender.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.firesteel.common.Hosts;
import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.jvm.JvmCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.framework.state.ConnectionState;
import org.apache.curator.retry.RetryOneTime;
import org.apache.curator.test.InstanceSpec;
import org.apache.curator.test.TestingServer;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.data.ACL;
import org.apache.zookeeper.data.Id;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ZooKeeperElectionTest {
  private static final Duration PATIENCE = Duration.ofSeconds(90);

  private final List<AutoCloseable> opened = new ArrayList<>();
  private TestingServer server;
  private Settings settings;

  @BeforeEach
  void startZooKeeper(@TempDir Path folder) throws Exception {
    server = open(startServer(folder));
    settings =
        Settings.of(
            Map.of(
                "spark.authenticate.secret", "a secret for a test",
                "spark.deploy.recoveryMode", "ZOOKEEPER",
                "spark.firesteel.zookeeper.sessionTimeout", "40s",
                "spark.deploy.zookeeper.url", server.getConnectString()));
  }

  @AfterEach
  void closeAll() throws Exception {
    for (int i = opened.size() - 1; i >= 0; i--) {
      opened.get(i).close();
    }
  }

  @Test
  void theStandbyTakesOverWithTheLeadersRecords() throws Exception {
    Contender first = open(new Contender(settings, 1));
    RecoveryStore old = first.awaitElection();
    Contender second = open(new Contender(settings, 1));
    CuratorFramework insider = insider();
    await().atMost(PATIENCE).until(() -> insider.getChildren().forPath("/election").size() == 2);
    old.put("a/b", bytes("old"));
    old.put("a/b", bytes("new"));
    old.put("gone", bytes(""));
    old.remove("gone");
    old.remove("never there");
    assertThat(second.hasNews()).isFalse();

    first.close();

    RecoveryStore store = second.awaitElection();
    assertThat(texts(store)).isEqualTo(Map.of("a/b", "new"));
    assertThat(store.term()).isGreaterThan(old.term());
    assertThatThrownBy(() -> old.put("late", bytes(""))).isInstanceOf(IOException.class);
  }

  @Test
  void zooKeeperRefusesALeaderThatHasNotHeardOfItsEnd() throws Exception {
    open(new Contender(settings, 1)).awaitElection().put("key", bytes("first"));
    CuratorFramework insider = insider();
    ZooKeeperStore overwriting = beginTerm(insider, "/one");
    ZooKeeperStore removing = beginTerm(insider, "/two");
    ZooKeeperStore unseated = beginTerm(insider, "/three");
    insider.delete().forPath("/three");

    assertThatThrownBy(() -> overwriting.put("key", bytes("stale")))
        .isInstanceOf(DeposedException.class);
    assertThatThrownBy(() -> removing.remove("key")).isInstanceOf(DeposedException.class);
    assertThatThrownBy(() -> unseated.put("other", bytes(""))).isInstanceOf(DeposedException.class);
    assertThat(texts(beginTerm(insider, "/four"))).isEqualTo(Map.of("key", "first"));
  }

  @Test
  void aLeaderStepsDownWhileZooKeeperIsAwayAndThenBeginsANewTerm() throws Exception {
    Contender only = open(new Contender(settings, 1));
    RecoveryStore old = only.awaitElection();
    old.put("key", bytes("value"));

    server.stop();
    assertThat(only.awaitDeposition()).contains("connection to ZooKeeper");
    assertThatThrownBy(() -> old.remove("key")).isInstanceOf(DeposedException.class);
    server.restart();

    RecoveryStore store = only.awaitElection();
    assertThat(store.term()).isGreaterThan(old.term());
    assertThat(texts(store)).isEqualTo(Map.of("key", "value"));
  }

  @Test
  @Tag("slow")
  void aLeaderWhoseSessionEndedLeadsAgainInANewOne() throws Exception {
    String timeout = "spark.firesteel.zookeeper.sessionTimeout";
    Contender only = open(new Contender(settings.with(timeout, "10s"), 1));
    only.awaitElection().put("key", bytes("value"));
    settings = settings.with(timeout, "14s");
    CountDownLatch longerSessionLost = new CountDownLatch(1);
    insider()
        .getConnectionStateListenable()
        .addListener(
            (client, state) -> {
              if (state == ConnectionState.LOST) {
                longerSessionLost.countDown();
              }
            });

    server.stop();
    only.awaitDeposition();
    longerSessionLost.await();
    server.restart();

    RecoveryStore store = only.awaitElection();
    assertThat(texts(store)).isEqualTo(Map.of("key", "value"));
    store.remove("key");
  }

  @Test
  void aLeaderThatLostItsSeatStepsDownAtItsNextWriteAndStandsAgain() throws Exception {
    Contender only = open(new Contender(settings, 1));
    RecoveryStore old = only.awaitElection();
    CuratorFramework insider = insider();

    insider.delete().forPath("/election/" + insider.getChildren().forPath("/election").get(0));

    assertThatThrownBy(() -> old.put("key", bytes(""))).isInstanceOf(DeposedException.class);
    only.awaitDeposition();
    assertThat(only.awaitElection().recovered()).isEmpty();
  }

  @Test
  void aMasterThatStartsBeforeZooKeeperWaitsForIt() throws Exception {
    server.stop();
    Contender early = open(new Contender(settings, 1));
    server.restart();

    assertThat(early.awaitElection().recovered()).isEmpty();
  }

  @Test
  void theLargestRecordFitsAndALargerOneIsRefused() throws Exception {
    Contender first = open(new Contender(settings, 1));
    RecoveryStore store = first.awaitElection();

    assertThatThrownBy(() -> store.put("key", new byte[RecoveryStore.MAX_RECORD_BYTES + 1]))
        .isInstanceOf(IllegalArgumentException.class);
    store.put("key", new byte[RecoveryStore.MAX_RECORD_BYTES]);
    first.close();

    assertThat(open(new Contender(settings, 1)).awaitElection().recovered().get("key"))
        .hasSize(RecoveryStore.MAX_RECORD_BYTES);
  }

  @Test
  void aNewerVersionIsRefusedAndKept() throws Exception {
    try (Contender newer = new Contender(settings, 2)) {
      newer.awaitElection().put("key", bytes("value"));
    }

    assertThat(open(new Contender(settings, 1)).awaitFailure()).hasMessageContaining("version 2");
    assertThat(texts(open(new Contender(settings, 2)).awaitElection())).containsKey("key");
  }

  @Test
  void theNodesAreClosedToStrangers() throws Exception {
    open(new Contender(settings, 1)).awaitElection().put("key", bytes("value"));
    CuratorFramework stranger = stranger();
    String root = "/spark/firesteel";

    assertThatThrownBy(
            () -> stranger.getData().forPath(root + "/records/" + RecordFormat.nameOf("key")))
        .isInstanceOf(KeeperException.NoAuthException.class);
    for (String parent : List.of(root, root + "/records", root + "/election")) {
      assertThatThrownBy(() -> stranger.create().forPath(parent + "/mine"))
          .isInstanceOf(KeeperException.NoAuthException.class);
    }
    Settings otherSecret = settings.with("spark.authenticate.secret", "another cluster's secret");
    assertThat(open(new Contender(otherSecret, 1)).awaitFailure())
        .hasMessageContaining("another secret");
    Settings otherFolder = otherSecret.with("spark.deploy.zookeeper.dir", "/spark/second/");
    assertThat(open(new Contender(otherFolder, 1)).awaitElection().recovered()).isEmpty();
  }

  @Test
  void nodesThatAStrangerPreparedAreNotTrusted() throws Exception {
    stranger().create().creatingParentsIfNeeded().forPath("/spark/firesteel/records");

    assertThat(open(new Contender(settings, 1)).awaitFailure())
        .hasMessageContaining("open to others");
  }

  @Test
  void aMissingChrootIsNamedAndOneThatExistsIsUsed() throws Exception {
    Settings chrooted =
        settings.with("spark.deploy.zookeeper.url", server.getConnectString() + "/teams");

    assertThat(open(new Contender(chrooted, 1)).awaitFailure())
        .hasMessageContainingAll("chroot", "/teams", "does not exist");
    stranger().create().forPath("/teams");
    assertThat(open(new Contender(chrooted, 1)).awaitElection().recovered()).isEmpty();
  }

  @Test
  void aServerWithAnotherDigestAlgorithmLetsTheMastersIn(@TempDir Path folder) throws Exception {
    Process other =
        new ProcessBuilder(
                JvmCommand.javaProgram(),
                "-XX:TieredStopAtLevel=1",
                "-Dzookeeper.DigestAuthenticationProvider.digestAlg=SHA3-256",
                "-cp",
                System.getProperty("java.class.path"),
                OtherServer.class.getName(),
                folder.toString())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    open(() -> other.destroyForcibly().waitFor());
    settings = settings.with("spark.deploy.zookeeper.url", other.inputReader().readLine());

    try (Contender first = new Contender(settings, 1)) {
      first.awaitElection().put("key", bytes("value"));
    }

    assertThat(texts(open(new Contender(settings, 1)).awaitElection())).containsKey("key");
    assertThat(
            open(new Contender(settings.with("spark.authenticate.secret", "another"), 1))
                .awaitFailure())
        .hasMessageContaining("another secret");
  }

  /** ZooKeeper reads its algorithm once in a JVM. */
  static final class OtherServer {
    public static void main(String[] arguments) throws Exception {
      System.out.println(startServer(Path.of(arguments[0])).getConnectString());
      System.exit(System.in.read());
    }
  }

  @Test
  void opensTheNodesOfTheFirstRelease() throws Exception {
    settings = settings.with("spark.authenticate.secret", ReleasedState.SECRET);
    List<ACL> acl =
        Arrays.asList(new ACL(ZooDefs.Perms.ALL, new Id("digest", ReleasedState.DIGEST)));
    CuratorFramework release = insider().usingNamespace(null);
    for (Path file : ReleasedState.files()) {
      String name = file.getFileName().toString();
      String path = name.equals("term") ? name : "records/" + name.replace(".record", "");
      release
          .create()
          .creatingParentsIfNeeded()
          .withACL(acl, true)
          .forPath("/spark/firesteel/" + path, Files.readAllBytes(file));
    }

    assertThat(open(new Contender(settings, 1)).awaitElection().recovered())
        .hasSize(4)
        .containsKey("driver-20261231043816-0000");
  }

  private static TestingServer startServer(Path folder) throws Exception {
    Map<String, Object> onLoopback = Map.of("clientPortAddress", Hosts.LOOPBACK);
    return new TestingServer(
        new InstanceSpec(
            folder.toFile(), -1, -1, -1, false, -1, -1, -1, onLoopback, Hosts.LOOPBACK),
        true);
  }

  private static ZooKeeperStore beginTerm(CuratorFramework client, String seat) throws Exception {
    client.create().forPath(seat);
    return new ZooKeeperStore(client, new RecordFormat(1), seat, () -> {});
  }

  private CuratorFramework insider() throws InterruptedException {
    SecurityManager security = new SecurityManager(settings);
    return started(
        ZooKeeperClients.create(settings, security, ZooKeeperClients.acl(settings, security)));
  }

  private CuratorFramework stranger() throws InterruptedException {
    return started(
        CuratorFrameworkFactory.builder()
            .connectString(server.getConnectString())
            .retryPolicy(new RetryOneTime(100))
            .defaultData(new byte[0])
            .build());
  }

  private CuratorFramework started(CuratorFramework client) throws InterruptedException {
    open(client).start();
    client.blockUntilConnected();
    return client;
  }

  private <T extends AutoCloseable> T open(T resource) {
    opened.add(resource);
    return resource;
  }
}
