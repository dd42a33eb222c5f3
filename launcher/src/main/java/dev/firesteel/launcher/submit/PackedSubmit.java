package dev.firesteel.launcher.submit;

import dev.firesteel.common.Secrets;
import dev.firesteel.core.cluster.jvm.PackedProgram;
import java.nio.file.Path;

/**
 * The main class of a driver's container. It unpacks a {@link PackedProgram} from the folder that
 * is its first argument into the second, and submits it.
 */
public final class PackedSubmit {
  private PackedSubmit() {}

  public static void main(String[] arguments) {
    try {
      PackedProgram program = PackedProgram.unpack(Path.of(arguments[0]), Path.of(arguments[1]));
      Secrets.inherit(program.secret());
      program.settings().forEach(System::setProperty);
      SparkSubmit.main(program.commandLine().toArray(String[]::new));
    } catch (Throwable failure) {
      failure.printStackTrace();
      System.exit(1);
    }
    // A thread that the program forgot would otherwise hold the cluster's containers for ever.
    System.exit(0);
  }
}
