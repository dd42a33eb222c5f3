package dev.firesteel.dev;

import static org.apache.spark.launcher.SparkAppHandle.State.CONNECTED;
import static org.apache.spark.launcher.SparkAppHandle.State.FAILED;
import static org.apache.spark.launcher.SparkAppHandle.State.FINISHED;
import static org.apache.spark.launcher.SparkAppHandle.State.KILLED;
import static org.apache.spark.launcher.SparkAppHandle.State.LOST;
import static org.apache.spark.launcher.SparkAppHandle.State.RUNNING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.firesteel.dev.programs.Ends;
import dev.firesteel.dev.programs.SumsByParity;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.spark.launcher.SparkAppHandle;
import org.apache.spark.launcher.SparkLauncher;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SparkLauncherIT implements SparkAppHandle.Listener {
  private final List<SparkAppHandle.State> states = new CopyOnWriteArrayList<>();
  private final List<String> appIds = new CopyOnWriteArrayList<>();

  @TempDir Path scratch;
  private Path output;
  private SparkLauncher launcher;

  @Override
  public void stateChanged(SparkAppHandle handle) {
    states.add(handle.getState());
  }

  @Override
  public void infoChanged(SparkAppHandle handle) {
    appIds.add(handle.getAppId());
  }

  @BeforeEach
  void prepare() throws Exception {
    output = scratch.resolve("output");
    launcher =
        new SparkLauncher(Map.of("SPARK_CONF_DIR", scratch.toString()))
            .setSparkHome(Project.DISTRIBUTION.toString())
            .setJavaHome(System.getProperty("java.home"))
            .setAppResource(Jars.ofPrograms(scratch.resolve("my app.jar")).toString())
            .setMaster("local")
            .redirectOutput(output.toFile());
  }

  @AfterEach
  void endWhatIsLeft() {
    drivers().forEach(ProcessHandle::destroyForcibly);
  }

  @Test
  void launchPassesSettingsAndArguments() throws Exception {
    Process process =
        launcher
            .setConf(SparkLauncher.DRIVER_MEMORY, "300m")
            .setAppName("a 'b'")
            .addAppArgs("x y", "--z")
            .launch();

    assertThat(process.waitFor()).isZero();
    assertThat(Files.readAllLines(output))
        .contains("option -Xmx300m", "spark.app.name=a 'b'", "argument x y", "argument --z");
  }

  @Test
  void followsAnApplicationToItsEnd() throws Exception {
    SparkAppHandle handle =
        launcher.setMainClass(SumsByParity.class.getName()).startApplication(this);

    eventually(() -> states.stream().anyMatch(SparkAppHandle.State::isFinal));
    assertThat(states).containsExactly(CONNECTED, RUNNING, FINISHED);
    assertThat(appIds).singleElement().isEqualTo(handle.getAppId()).asString().startsWith("local-");
    assertThat(handle.getError()).isEmpty();
    assertThat(output).hasContent(SumsByParity.RESULT);
  }

  @Test
  void saysWhyAnApplicationFailed() throws Exception {
    SparkAppHandle handle =
        launcher.setMainClass(Ends.class.getName()).addAppArgs("throwing").startApplication(this);

    eventually(() -> states.contains(FAILED));
    assertThat(handle.getError().orElseThrow()).hasMessageContaining("out of cheese");
  }

  @Test
  void stopLetsShutdownHooksRun() throws Exception {
    SparkAppHandle handle = startEndless();

    handle.stop();

    eventually(() -> states.contains(KILLED));
    assertThat(Files.readAllLines(output))
        .containsExactly("waiting as " + handle.getAppId(), "hook ran");
  }

  @Test
  void killEndsTheDriverAtOnce() throws Exception {
    SparkAppHandle handle = startEndless();

    handle.kill();

    assertThat(handle.getState()).isEqualTo(KILLED);
    eventually(() -> drivers().isEmpty());
    assertThat(output).content().doesNotContain("hook ran");
  }

  @Test
  void disconnectLeavesItRunning() throws Exception {
    startEndless().disconnect();

    assertThat(states).endsWith(LOST);
    assertThat(drivers()).hasSize(1);
  }

  @Test
  void aSecretArrivesButNotOnTheCommandLine() throws Exception {
    launcher.setConf("spark.authenticate.secret", "hunter2 = \\ #");
    assertThat(launcher.launch().waitFor()).isZero();
    assertThat(Files.readAllLines(output)).contains("spark.authenticate.secret=hunter2 = \\ #");

    startEndless();

    assertThat(drivers().get(0).info().commandLine().orElseThrow())
        .contains("--extra-properties-file")
        .doesNotContain("hunter2");
  }

  private SparkAppHandle startEndless() throws Exception {
    SparkAppHandle handle =
        launcher.setMainClass(Ends.class.getName()).addAppArgs("never").startApplication(this);
    eventually(() -> states.contains(RUNNING) && Files.readString(output).contains("waiting"));
    return handle;
  }

  private List<ProcessHandle> drivers() {
    return ProcessHandle.current()
        .children()
        .filter(child -> child.info().commandLine().orElse("").contains(scratch.toString()))
        .toList();
  }

  private static void eventually(Callable<Boolean> condition) {
    await().atMost(Duration.ofMinutes(1)).until(condition);
  }
}
