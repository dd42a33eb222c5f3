package dev.firesteel.launcher.submit;

import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.jvm.DriverJvm;
import dev.firesteel.launcher.check.ApiCheck;
import dev.firesteel.launcher.check.Findings;
import java.io.IOException;
import java.util.List;

/** {@code spark-submit --check}, which takes the class path from the flags of a real submission. */
final class CheckCommand {
  private CheckCommand() {}

  static int run(CommandLine command) {
    if (command.operands().isEmpty()) {
      throw new Refusal("Name the jar to check: spark-submit --check app.jar");
    }
    Settings settings =
        SubmitSettings.merge(command, System.getenv(), Settings.fromSystemProperties()).settings();
    List<String> names =
        command.operands().stream().map(name -> Downloads.localize(name, settings)).toList();
    try {
      Findings findings =
          ApiCheck.run(
              new ApiCheck.Target(
                  LocalFiles.expand(names, "--check"),
                  Application.otherJars(settings),
                  command.last(Flag.CLASS),
                  settings.asMap().values(),
                  settings.get(DriverJvm.USER_CLASSES_FIRST)));
      findings.print(System.out, command.has(Flag.VERBOSE));
      return findings.isClear() ? 0 : 1;
    } catch (IOException | IllegalArgumentException e) {
      throw new Refusal(String.valueOf(e.getMessage()));
    }
  }
}
