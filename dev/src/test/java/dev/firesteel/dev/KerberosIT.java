package dev.firesteel.dev;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.firesteel.dev.Command.Outcome;
import dev.firesteel.dev.programs.UsesKerberos;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.kerby.kerberos.kerb.KrbException;
import org.apache.kerby.kerberos.kerb.client.KrbClient;
import org.apache.kerby.kerberos.kerb.keytab.Keytab;
import org.apache.kerby.kerberos.kerb.type.KerberosTime;
import org.apache.kerby.kerberos.kerb.type.base.PrincipalName;
import org.apache.kerby.kerberos.kerb.type.ticket.TgtTicket;
import org.apache.kerby.kerberos.kerb.type.ticket.TicketFlag;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The distribution's spark-submit against a real KDC, and an HDFS and YARN that insist on it. */
@Tag("slow")
class KerberosIT {
  private static final String LOCAL_CLUSTER = "local-cluster[1,1,512]";
  private static final Duration LONG = Duration.ofHours(1);

  private static Path cluster;
  private static HadoopProcess hadoop;
  private static Path programs;
  private static String brief;

  @TempDir Path scratch;

  @BeforeAll
  static void startCluster(@TempDir Path folder) throws Exception {
    cluster = folder;
    programs = Jars.ofPrograms(folder.resolve("programs.jar"));
    hadoop = new HadoopProcess(folder, "kerberos");
    brief = Files.readString(folder.resolve("brief"));
  }

  @AfterAll
  static void stopCluster() throws Exception {
    hadoop.close();
  }

  @AfterEach
  void leavesNoContainer() {
    await().atMost(HadoopProcess.PATIENCE).until(hadoop::containers, List::isEmpty);
  }

  @Test
  void aLocalJobLogsInWithAKeytab() throws Exception {
    assertThat(run(withKeytab("local[1]"), "/user/alice/local", "nothing"))
        .containsAll(of("alice"));
  }

  @Test
  void executorsOutliveTheFirstTokenOfAFileSystemThatNoSettingNames() throws Exception {
    kinit("alice", LONG);

    assertThat(run(submit(LOCAL_CLUSTER), brief + "/user/alice/outlives", "token-expires"))
        .containsAll(of("alice"))
        .contains(
            "first token expired true",
            "executor has ticket false",
            "executor has the job's token true");
  }

  @Test
  void aDriverOutlivesItsTicketOnItsTokens() throws Exception {
    kinit("alice", Duration.ofSeconds(20));
    Command command =
        submit(LOCAL_CLUSTER).with("--conf", "spark.security.credentials.retryWait=1s");

    assertThat(run(command, "/user/alice/ticketless", "ticket-expires")).containsAll(of("alice"));
  }

  @Test
  void aClientOnYarnActsForAProxyUser() throws Exception {
    kinit("gateway", LONG);

    assertThat(run(onYarn(submit("yarn")).with("--proxy-user", "bob"), "client", "nothing"))
        .containsAll(of("bob"));
  }

  @Test
  void aClusterModeDriverWithoutAKeytabUsesTheSubmittedTokens() throws Exception {
    kinit("gateway", LONG);
    Command command =
        onYarn(submit("yarn")).with("--deploy-mode", "cluster", "--proxy-user", "bob");

    assertThat(run(command, "cluster", "nothing")).containsAll(of("bob"));
  }

  @Test
  void aClusterModeDriverWithAKeytabOutlivesTheSubmittedTokens() throws Exception {
    Path conf = Files.createDirectory(scratch.resolve("conf"));
    Files.copy(hadoop.configuration().resolve("core-site.xml"), conf.resolve("core-site.xml"));
    Files.copy(keytab("alice"), conf.resolve("left-here"));
    Command command =
        onYarn(withKeytab("yarn"))
            .withVariable("HADOOP_CONF_DIR", conf)
            .with("--deploy-mode", "cluster", "--conf", "spark.hadoop.fs.defaultFS=" + brief);

    assertThat(run(command, "cluster", "token-expires"))
        .containsAll(of("alice"))
        .contains(
            "first token expired true", "executor has ticket false", "executor knows keytab false");
    await().atMost(HadoopProcess.PATIENCE).until(hadoop::containers, List::isEmpty);
    assertThat(hadoop.nodeFiles(".*/(left-here|__spark_credentials__)")).isEmpty();
    assertThat(Files.readAllLines(cluster.resolve("log")))
        .anyMatch(line -> line.matches(".*allowed=true.*ugi=alice.*cmd=delete.*sparkStaging.*"));
  }

  @Test
  void saysWhatIsWrongWithAKeytab() throws Exception {
    Keytab stale = Keytab.loadKeytab(keytab("alice").toFile());
    stale
        .getKeytabEntries(new PrincipalName("alice@" + SecuredHadoop.REALM))
        .forEach(entry -> entry.getKey().getKeyData()[1] ^= 2);
    stale.store(scratch.resolve("stale").toFile());

    assertThat(refusal(submit("local").with("--principal", "alice", "--keytab", "absent")))
        .contains("Error: The keytab " + scratch.resolve("absent") + " does not exist.");
    assertThat(refusal(submit("yarn").with("--principal", "alice", "--keytab", keytab("gateway"))))
        .contains("has no key for alice@EXAMPLE.COM. It has keys for [gateway@EXAMPLE.COM].");
    assertThat(refusal(submit("local").with("--principal", "alice", "--keytab", "stale")))
        .contains("Error: Cannot log in as alice@EXAMPLE.COM", "its keys are not the KDC's");
  }

  @Test
  void saysThatThereIsNoTicketOrThatItHasExpired() throws Exception {
    assertThat(refusal(submit("yarn").with("--deploy-mode", "cluster")))
        .contains("There is no Kerberos ticket in " + scratch.resolve("cache") + ". Run kinit");

    kinit("alice", LONG.negated());

    assertThat(refusal(submit("local")))
        .contains("The Kerberos ticket in " + scratch.resolve("cache") + " has expired");
  }

  @Test
  void saysWhoMayNotActForAProxyUser() throws Exception {
    kinit("alice", LONG);

    assertThat(refusal(submit("local").with("--proxy-user", "bob")))
        .contains("may not act for the proxy user bob", "hadoop.proxyuser.alice.hosts");
  }

  @Test
  void handsOutNoTokenWithoutASecret() throws Exception {
    assertThat(refusal(withKeytab(LOCAL_CLUSTER).with("--conf", "spark.authenticate=false")))
        .contains("would travel in the clear");
  }

  private static List<String> of(String user) {
    return List.of("read 3", "owner " + user, "sparkUser " + user, "pool " + user);
  }

  /** Also checks that no log and no launch script shows a token. */
  private List<String> run(Command command, String folder, String meanwhile) throws Exception {
    Path notes = scratch.resolve("facts");
    Outcome outcome = command.with(programs, notes, folder, meanwhile).run();
    outcome.lines();
    List<String> facts = Files.readAllLines(notes);
    for (String fact : facts) {
      if (fact.startsWith("token ")) {
        String[] kindAndToken = fact.substring("token ".length()).split(" ");
        assertThat(kindAndToken[0]).isIn("HDFS_DELEGATION_TOKEN", "OTHER_SERVICE");
        assertThat(outcome.err()).doesNotContain(kindAndToken[1]);
        assertThat(hadoop.nodeFiles(".*/(std...|launch_container.sh)"))
            .allSatisfy(file -> assertThat(file).content().doesNotContain(kindAndToken[1]));
      }
    }
    return facts;
  }

  private String refusal(Command command) throws Exception {
    Outcome outcome = command.with(programs, "facts", "/user/bob/refused", "nothing").run();
    assertThat(outcome.exitCode()).as(outcome.err()).isEqualTo(1);
    return outcome.err();
  }

  /** The KDC's ticket lasts a day. The cache says what is asked here, and clients go by that. */
  private void kinit(String user, Duration life) throws KrbException {
    KrbClient client = new KrbClient(cluster.toFile());
    client.setAllowUdp(false);
    client.init();
    TgtTicket ticket = client.requestTgt(user + "@" + SecuredHadoop.REALM, keytab(user).toFile());
    ticket.getEncKdcRepPart().setEndTime(KerberosTime.now().extend(life.toMillis()));
    ticket.getEncKdcRepPart().getFlags().clearFlag(TicketFlag.RENEWABLE);
    client.storeTicket(ticket, scratch.resolve("cache").toFile());
  }

  private static Path keytab(String user) {
    return cluster.resolve(user + ".keytab");
  }

  private Command withKeytab(String master) {
    return submit(master).with("--principal", "alice", "--keytab", keytab("alice"));
  }

  /** Executors are told of no krb5.conf. */
  private static Command onYarn(Command command) {
    return command
        .with("--conf", "spark.yarn.jars=local:" + Project.DISTRIBUTION.resolve("jars") + "/*")
        .with("--conf", "spark.yarn.appMasterEnv.KRB5_CONFIG=" + cluster.resolve("krb5.conf"))
        .with("--conf", "spark.yarn.am.memory=128m", "--conf", "spark.yarn.maxAppAttempts=1")
        .with("--conf", "spark.yarn.report.interval=100ms", "--num-executors", 1);
  }

  private Command submit(String master) {
    return new Command(scratch, Project.DISTRIBUTION.resolve("bin/spark-submit"))
        .withVariable("HADOOP_CONF_DIR", hadoop.configuration())
        .withVariable("KRB5_CONFIG", cluster.resolve("krb5.conf"))
        .withVariable("KRB5CCNAME", "FILE:" + scratch.resolve("cache"))
        .withVariable("SPARK_LOCAL_IP", "127.0.0.1")
        .withVariable("HOME", scratch)
        .with("--master", master, "--class", UsesKerberos.class.getName())
        .with("--driver-java-options", "-XX:TieredStopAtLevel=1")
        .with("--executor-memory", "512m", "--driver-memory", "512m")
        .with("--conf", "spark.security.credentials.renewalRatio=0.3")
        .with("--conf", "spark.ui.enabled=false", "--conf", Project.NO_CLASS_DATA);
  }
}
