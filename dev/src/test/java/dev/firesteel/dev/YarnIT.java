package dev.firesteel.dev;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.hadoop.yarn.api.records.FinalApplicationStatus.FAILED;
import static org.apache.hadoop.yarn.api.records.FinalApplicationStatus.KILLED;
import static org.apache.hadoop.yarn.api.records.FinalApplicationStatus.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.firesteel.core.cluster.jvm.JvmCommand;
import dev.firesteel.dev.Command.Outcome;
import dev.firesteel.dev.programs.OnYarn;
import dev.firesteel.dev.programs.UsesKerberos;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The distribution's spark-submit against a real HDFS and YARN. */
@Tag("slow")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class YarnIT {
  private static final List<String> COUNTS =
      List.of("to\t2000", "be\t2000", "or\t1000", "not\t1000");

  private static TestHadoop hadoop;
  private static Path programs;

  @TempDir Path scratch;

  @BeforeAll
  static void startCluster(@TempDir Path folder) throws Exception {
    programs = Jars.ofPrograms(folder.resolve("programs.jar"));
    hadoop = new TestHadoop(folder);
    hadoop.write("/words", "to be or not to be\n".repeat(1000).getBytes(UTF_8));
  }

  @AfterAll
  static void stopCluster() throws Exception {
    hadoop.close();
  }

  @AfterEach
  void leavesNoContainerAndNoStagedFile() throws IOException {
    await().atMost(TestHadoop.PATIENCE).until(hadoop::containers, List::isEmpty);
    assertThat(hadoop.find(".sparkStaging/*")).isEmpty();
  }

  @Test
  void countsWordsInClientMode() throws Exception {
    submit("client", "run-example")
        .with(
            "--queue",
            "reports",
            "--num-executors",
            2,
            "WordCount",
            "hdfs:///words",
            "hdfs:///client")
        .run()
        .lines();

    assertThat(hadoop.output("/client")).containsExactlyInAnyOrderElementsOf(COUNTS);
    assertThat(hadoop.lastApplication().getFinalApplicationStatus()).isEqualTo(SUCCEEDED);
    assertThat(hadoop.lastApplication().getQueue()).endsWith("reports");
  }

  @Test
  void countsWordsInClusterModeOverTlsAndShowsNoSecret() throws Exception {
    Outcome outcome =
        submit("cluster", "run-example")
            .with("--conf", "spark.authenticate.secret=swordfish")
            .with("--conf", "spark.hadoop.fs.example.secret.key=swordfish")
            .with("--conf", "spark.firesteel.tls.loopback=true")
            .with("WordCount", "hdfs:///words", "hdfs:///cluster")
            .run();

    outcome.lines();
    assertThat(outcome.err()).contains("has ended: SUCCEEDED").doesNotContain("swordfish");
    assertThat(hadoop.output("/cluster")).containsExactlyInAnyOrderElementsOf(COUNTS);
    assertThat(hadoop.scriptsAndLogs(hadoop.lastApplication()))
        .hasSizeGreaterThanOrEqualTo(6)
        .allSatisfy(file -> assertThat(file).content().doesNotContain("swordfish"));
  }

  @Test
  void replacesAContainerThatIsKilled() throws Exception {
    Future<Outcome> submitted = countUpToGate(program("cluster"), "/killed");
    assertThat(hadoop.find(".sparkStaging/*"))
        .extracting(FileStatus::getPermission)
        .singleElement()
        .hasToString("rwx------");

    assertThat(executorsAtGate().get(0).destroyForcibly()).isTrue();
    Files.createFile(scratch.resolve("open"));

    submitted.get().lines();
    assertThat(hadoop.output("/killed")).containsExactlyInAnyOrderElementsOf(COUNTS);
    assertThat(hadoop.scriptsAndLogs(hadoop.lastApplication()))
        .anySatisfy(
            log -> assertThat(log).content().contains("Lost executor 1", "Executor 2 has started"));
  }

  @Test
  void aClientOutlivesItsApplicationMaster() throws Exception {
    Future<Outcome> submitted = countUpToGate(program("client"), "/second-attempt");

    List<ProcessHandle> executors = executorsAtGate();
    hadoop.containers().stream()
        .filter(jvm -> !executors.contains(jvm))
        .forEach(ProcessHandle::destroyForcibly);
    executors.get(0).onExit().get();
    Files.createFile(scratch.resolve("open"));

    submitted.get().lines();
    assertThat(hadoop.output("/second-attempt")).containsExactlyInAnyOrderElementsOf(COUNTS);
    assertThat(hadoop.lastApplication().getCurrentApplicationAttemptId().getAttemptId())
        .isEqualTo(2);
    assertThat(hadoop.lastApplication().getFinalApplicationStatus()).isEqualTo(SUCCEEDED);
  }

  @Test
  void killsAnApplicationByItsId() throws Exception {
    Future<Outcome> submitted = countUpToGate(program("cluster"), "/never");

    submit("cluster", "spark-submit")
        .with("--kill", hadoop.lastApplication().getApplicationId())
        .run()
        .lines();

    assertThat(submitted.get().exitCode()).isEqualTo(1);
    assertThat(hadoop.lastApplication().getFinalApplicationStatus()).isEqualTo(KILLED);
  }

  @Test
  void aFailingProgramEndsFailedWithItsException() throws Exception {
    Outcome outcome = program("cluster").with(programs, "throw").run();

    String exception = "java.lang.IllegalStateException: The ledger does not balance.";
    assertThat(outcome.exitCode()).isEqualTo(1);
    assertThat(outcome.err()).contains("has ended: FAILED", exception);
    ApplicationReport report = hadoop.lastApplication();
    assertThat(report.getFinalApplicationStatus()).isEqualTo(FAILED);
    assertThat(report.getDiagnostics()).contains(exception, "OnYarn.main");
    assertThat(report.getCurrentApplicationAttemptId().getAttemptId()).isEqualTo(1);
  }

  @Test
  void aProgramThatExitsEndsFailedWithItsCode() throws Exception {
    Outcome outcome = program("cluster").with(programs, "exit", 3).run();

    assertThat(outcome.exitCode()).isEqualTo(1);
    assertThat(outcome.err()).contains("has ended: FAILED. The driver exited with code 3.");
  }

  @Test
  void aClientsDeathEndsItsApplication() throws Exception {
    assertThat(program("client").with(programs, "halt").run().exitCode()).isEqualTo(9);

    await()
        .atMost(TestHadoop.PATIENCE)
        .until(() -> hadoop.lastApplication().getFinalApplicationStatus() == FAILED);
    assertThat(hadoop.lastApplication().getDiagnostics()).contains("The driver's connection ended");
  }

  @Test
  void givesUpOnExecutorsThatCannotStartAndShowsTheirStderr() throws Exception {
    Outcome outcome =
        program("client")
            .with("--conf", "spark.executor.extraJavaOptions=-XX:NoSuchOption")
            .with(programs, "count", "hdfs:///words", "hdfs:///unstarted", scratch)
            .run();

    assertThat(outcome.exitCode()).isEqualTo(1);
    assertThat(outcome.err())
        .contains("3 executors have failed", "Unrecognized VM option 'NoSuchOption'");
    assertThat(hadoop.lastApplication().getFinalApplicationStatus()).isEqualTo(FAILED);
  }

  @Test
  void deliversFilesArchivesAndOddText() throws Exception {
    String odd = "a  $HOME `id` \"b\" \\ {{PWD}} <LOG_DIR>; *";
    Files.writeString(scratch.resolve("plain file.txt"), "plain");
    hadoop.write("/shared.txt", "shared".getBytes(UTF_8));
    try (ZipOutputStream zip =
        new ZipOutputStream(Files.newOutputStream(scratch.resolve("data.zip")))) {
      zip.putNextEntry(new ZipEntry("inside.txt"));
      zip.write("packed".getBytes(UTF_8));
    }

    program("cluster")
        .with("--files", "plain file.txt,hdfs:///shared.txt#renamed")
        .with("--archives", "data.zip#unpacked")
        .with("--conf", "spark.executor.extraJavaOptions='-Dodd=" + odd + "'")
        .with("--conf", "spark.executorEnv.ODD=" + odd)
        .with(programs, "look", odd, "hdfs:///seen")
        .run()
        .lines();

    assertThat(hadoop.output("/seen"))
        .containsExactly(
            "argument " + odd,
            "option " + odd,
            "variable " + odd,
            "driver plain",
            "file plain",
            "alias shared",
            "archive packed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"client", "cluster"})
  void containersOfTheDefaultSizeHaveTheirCoresOptionsAndFiles(String mode) throws Exception {
    Files.writeString(scratch.resolve("application.conf"), "given");
    Path conf = Files.createDirectories(scratch.resolve("hadoop/rules")).getParent();
    Files.copy(hadoop.configuration().resolve("core-site.xml"), conf.resolve("core-site.xml"));
    Files.writeString(conf.resolve("hbase-site.xml"), "<configuration/>");
    Files.writeString(conf.resolve("rules/mask.txt"), "mask");

    program(mode)
        .withVariable("HADOOP_CONF_DIR", conf)
        .with("--executor-memory", "1g", "--executor-cores", 2)
        .with("--files", "application.conf")
        .with("--conf", "spark.executorEnv.JAVA_TOOL_OPTIONS=-XX:+UseG1GC")
        .with("--conf", "spark.yarn.appMasterEnv.JAVA_TOOL_OPTIONS=-XX:+UseParallelGC")
        .with("--conf", "spark.hadoop.yarn.timeline-service.enabled=true")
        .with("--conf", "spark.hadoop.yarn.timeline-service.version=2.0")
        .with("--conf", "spark.executor.maxNumFailures=1")
        .with(programs, "describe", "hdfs:///described-" + mode)
        .run()
        .lines();

    List<String> facts = hadoop.output("/described-" + mode);
    assertThat(facts).contains("executor processors 2", "executor collector G1 Young Generation");
    for (String who :
        mode.equals("cluster") ? List.of("driver", "executor") : List.of("executor")) {
      assertThat(facts)
          .contains(
              who + " open true",
              who + " logs true",
              who + " application.conf given",
              who + " hbase-site.xml <configuration/>",
              who + " rules/mask.txt mask");
    }
  }

  /** Shows that the other tests pass a check that is really on. */
  @Test
  void jvmsThatReserveTheUsualClassSpaceFailTheVirtualMemoryCheck() throws Exception {
    String usual = "-XX:CompressedClassSpaceSize=1g";
    Outcome outcome =
        program("cluster")
            .with("--conf", "spark.yarn.maxAppAttempts=1")
            .with("--conf", "spark.driver.extraJavaOptions=" + usual)
            .with("--conf", "spark.yarn.am.extraJavaOptions=" + usual)
            .with(programs, "count", "hdfs:///words", "hdfs:///too-large", scratch)
            .run();

    assertThat(outcome.err()).contains("beyond the 'VIRTUAL' memory limit");
  }

  @Test
  void startsNoExecutorOnAnExcludedNode() throws Exception {
    String excluded = hadoop.nodes().get(0);
    Future<Outcome> submitted =
        countUpToGate(
            oneExecutorOnEachNode().with("--conf", "spark.yarn.exclude.nodes=" + excluded),
            "/excluded");
    Files.createFile(scratch.resolve("open"));

    submitted.get().lines();
    assertThat(hadoop.stderr())
        .contains(" on " + hadoop.nodes().get(1))
        .doesNotContain(" on " + excluded);
  }

  @Test
  void avoidsANodeOnWhichLaunchesKeepFailing() throws Exception {
    String broken = hadoop.nodes().get(0);
    Path java = Files.createDirectories(scratch.resolve("jdk/bin")).resolve("java");
    Files.writeString(
        java,
        "#!/bin/sh\n[ $NM_PORT != %s ] && exec '%s' \"$@\"\n"
            .formatted(broken.split(":")[1], JvmCommand.javaProgram()));
    assertThat(java.toFile().setExecutable(true)).isTrue();
    Future<Outcome> submitted =
        countUpToGate(
            oneExecutorOnEachNode()
                .with("--conf", "spark.executorEnv.JAVA_HOME=" + scratch.resolve("jdk")),
            "/avoided");

    openGateOnceLogged("no new executor are now [" + broken + "]", submitted);

    assertThat(hadoop.output("/avoided")).containsExactlyInAnyOrderElementsOf(COUNTS);
    assertThat(hadoop.stderr().lines())
        .filteredOn(line -> line.endsWith(" on " + broken + "."))
        .hasSize(2);
  }

  @Test
  @Order(Integer.MAX_VALUE) // The node stays down.
  void aNodeThatCrashesDoesNotCountAgainstTheApplication() throws Exception {
    Future<Outcome> submitted =
        countUpToGate(
            oneExecutorOnEachNode().with("--conf", "spark.executor.maxNumFailures=1"), "/crashed");
    await().atMost(TestHadoop.PATIENCE).until(() -> executorsAtGate().size() == 2);
    String node = hadoop.nodeWithoutMaster();

    hadoop.crash(node);
    openGateOnceLogged(node + ", which has stopped answering", submitted);

    assertThat(hadoop.output("/crashed")).containsExactlyInAnyOrderElementsOf(COUNTS);
    assertThat(hadoop.lastApplication().getFinalApplicationStatus()).isEqualTo(SUCCEEDED);
  }

  /** A node has room for one of them beside the ApplicationMaster, and not for two. */
  private Command oneExecutorOnEachNode() {
    return program("client")
        .with("--num-executors", 2)
        .with("--conf", "spark.yarn.executor.memoryOverhead=768");
  }

  private void openGateOnceLogged(String text, Future<Outcome> submitted) throws Exception {
    await()
        .atMost(TestHadoop.PATIENCE)
        .until(() -> submitted.isDone() || hadoop.stderr().contains(text));
    Files.createFile(scratch.resolve("open"));
    submitted.get().lines();
  }

  @Test
  void getsAndReleasesContainersAsWorkComesAndGoes() throws Exception {
    List<String> executors =
        program("client")
            .with("--num-executors", 0)
            .with("--conf", "spark.dynamicAllocation.enabled=true")
            .with("--conf", "spark.dynamicAllocation.executorIdleTimeout=1s")
            .with("--conf", "spark.executor.maxNumFailures=1")
            .with(programs, "shrink")
            .run()
            .lines();

    assertThat(executors).hasSize(2).doesNotHaveDuplicates();
    assertThat(hadoop.lastApplication().getFinalApplicationStatus()).isEqualTo(SUCCEEDED);
  }

  @ParameterizedTest
  @CsvSource({"yarn, cluster", "'local-cluster[1,1,512]', client"})
  void actsForAProxyUserWithoutKerberos(String master, String mode) throws Exception {
    Path facts = scratch.resolve("facts");

    program(mode)
        .with("--master", master, "--proxy-user", "bob", "--conf", Project.NO_CLASS_DATA)
        .with("--class", UsesKerberos.class.getName(), programs, facts, mode, "nothing")
        .run()
        .lines();

    assertThat(Files.readAllLines(facts)).contains("read 3", "owner bob", "sparkUser bob");
  }

  @Test
  void refusesWhatCannotRunBeforeItIsSubmitted() throws Exception {
    int before = hadoop.applications().size();

    assertThat(refusal("--executor-memory", "2g"))
        .contains(
            "Error: An executor needs 2048 MiB of heap and 384 MiB of overhead", "at most 2048");
    assertThat(refusal("--archives", "absent.zip"))
        .contains("absent.zip, but there is no such file");
    assertThat(refusal("--principal", "alice"))
        .contains("Error: Give both --principal and --keytab");
    assertThat(hadoop.applications()).hasSize(before);
  }

  private String refusal(String flag, String value) throws Exception {
    Outcome outcome = program("cluster").with(flag, value, programs, "throw").run();
    assertThat(outcome.exitCode()).isEqualTo(1);
    assertThat(outcome.err()).doesNotContain("\tat ");
    return outcome.err();
  }

  /** Returns once an executor holds shuffle output and is inside a task. */
  private Future<Outcome> countUpToGate(Command program, String output) throws Exception {
    Command command = program.with(programs, "count", "hdfs:///words", "hdfs://" + output, scratch);
    FutureTask<Outcome> submitted = new FutureTask<>(command::run);
    new Thread(submitted).start();
    await()
        .atMost(TestHadoop.PATIENCE)
        .until(() -> submitted.isDone() || !executorsAtGate().isEmpty());
    assertThat(submitted.isDone() ? submitted.get() : null).isNull();
    return submitted;
  }

  private List<ProcessHandle> executorsAtGate() {
    return hadoop.containers().stream()
        .filter(jvm -> Files.exists(scratch.resolve(Long.toString(jvm.pid()))))
        .toList();
  }

  /** The word counts upload the engine's jars. These runs find them on the node. */
  private Command program(String mode) {
    return submit(mode, "spark-submit")
        .with("--conf", "spark.yarn.jars=local:" + Project.DISTRIBUTION.resolve("jars") + "/*")
        .with("--class", OnYarn.class.getName());
  }

  private Command submit(String mode, String script) {
    return new Command(scratch, Project.DISTRIBUTION.resolve("bin").resolve(script))
        .withVariable("HADOOP_CONF_DIR", hadoop.configuration())
        .withVariable("SPARK_LOCAL_IP", "127.0.0.1")
        .withVariable("HOME", scratch)
        .with("--master", "yarn", "--deploy-mode", mode, "--num-executors", 1)
        .with("--executor-memory", "512m")
        .with("--conf", "spark.yarn.am.memory=128m")
        .with("--conf", "spark.yarn.report.interval=100ms")
        .with("--conf", "spark.ui.enabled=false");
  }
}
