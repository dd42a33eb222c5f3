package dev.firesteel.core.cluster.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.ExecutorCommand;
import dev.firesteel.rpc.RpcAddress;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JvmCommandTest {
  private static final List<String> CLASS_PATH = List.of(System.getProperty("java.class.path"));

  /** Fails unless the JDK's packages are open to it. */
  static final class Reflects {
    public static void main(String[] arguments) throws NoSuchFieldException {
      java.util.ArrayList.class.getDeclaredField("size").setAccessible(true);
      java.nio.Buffer.class.getDeclaredField("address").setAccessible(true);
      System.out.print(Runtime.getRuntime().availableProcessors());
    }
  }

  @Test
  void putsTheUsersOptionsLastAndTheirPathsFirst() {
    JvmCommand jvm =
        executor(
                Map.of(
                    "spark.executor.extraJavaOptions", "'-Dwho={{APP_ID}} {{EXECUTOR_ID}}'",
                    "spark.executor.extraClassPath", "mine.jar",
                    "spark.executor.extraLibraryPath", "/mine"))
            .withFlags(List.of("-Dwho=nobody"));

    assertThat(jvm.words())
        .startsWith("-Dwho=nobody", "-Dwho=app 7", "-cp", "mine.jar:" + CLASS_PATH.get(0));
    assertThat(jvm.variables(Map.of("LD_LIBRARY_PATH", "/host")))
        .containsEntry("LD_LIBRARY_PATH", "/mine:/host");
  }

  @Test
  void seesTheOptionsThatComeFromTheEnvironment() {
    JvmCommand jvm = executor(Map.of("spark.executorEnv.JAVA_TOOL_OPTIONS", "-Dgiven"));

    assertThat(jvm.allOptions(Map.of("JAVA_TOOL_OPTIONS", "-Dhidden", "_JAVA_OPTIONS", "-Dkept")))
        .contains("-Dgiven", "-Dkept")
        .doesNotContain("-Dhidden");
  }

  @Test
  void anExecutorHasSparksOpenPackagesAndItsOwnProcessorsWithoutAWarning() throws Exception {
    assertThat(output(executor(Map.of()).withFlags(DefaultFlags.forExecutor(32, 3, ""))))
        .isEqualTo("3");
  }

  @Test
  void aClusterModeDriverHasThosePackagesToo() throws Exception {
    assertThat(output(DriverJvm.command(Settings.empty(), CLASS_PATH, "driver-1", "Main")))
        .containsOnlyDigits();
  }

  private static JvmCommand executor(Map<String, String> settings) {
    ExecutorCommand command =
        new ExecutorCommand(new RpcAddress("localhost", 1), "app", "7", "localhost", 1, "netty");
    return ExecutorJvm.of(Settings.of(settings)).command(command, CLASS_PATH);
  }

  private static String output(JvmCommand jvm) throws Exception {
    ProcessBuilder builder = jvm.withMainClass(Reflects.class.getName()).toProcessBuilder();
    builder.environment().clear();
    return new String(
        builder.redirectErrorStream(true).start().getInputStream().readAllBytes(), UTF_8);
  }
}
