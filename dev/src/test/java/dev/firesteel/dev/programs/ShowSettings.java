package dev.firesteel.dev.programs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.util.List;
import org.apache.spark.SparkConf;

/** Prints what a submitted program is given. */
public final class ShowSettings {
  public static void main(String[] args) {
    PrintStream out = new PrintStream(System.out, true, UTF_8);
    new SparkConf().getAllAsJavaMap().forEach((key, value) -> out.println(key + "=" + value));
    List.of(args).forEach(argument -> out.println("argument " + argument));
    ManagementFactory.getRuntimeMXBean()
        .getInputArguments()
        .forEach(option -> out.println("option " + option));
    out.println("first on the class path " + System.getProperty("java.class.path").split(":")[0]);
    out.println("libraries in " + System.getProperty("java.library.path"));
  }
}
