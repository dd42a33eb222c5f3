package dev.firesteel.core.lineage;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where the program called the API, as in {@code count at Report.java:41}. */
public final class CallSite {
  /** The local property that replaces the text. */
  public static final String PROPERTY = "callSite.short";

  private static final String API = "org.apache.spark.";

  // Reading a trace costs far more than taking it, and most are never read.
  private @Nullable Throwable trace;
  private String text;

  private CallSite(@Nullable Throwable trace, String text) {
    this.trace = trace;
    this.text = text;
  }

  /** The calling thread's, unless the program has chosen a text. */
  public static CallSite capture(Map<String, String> localProperties) {
    String chosen = localProperties.get(PROPERTY);
    return chosen == null ? new CallSite(new Throwable(), "") : new CallSite(null, chosen);
  }

  @Override
  public synchronized String toString() {
    if (trace != null) {
      text = describe(trace.getStackTrace());
      trace = null;
    }
    return text;
  }

  private static String describe(StackTraceElement[] frames) {
    String text = "an unknown call";
    for (int i = 0; i + 1 < frames.length; i++) {
      String owner = frames[i].getClassName();
      if (owner.startsWith(API)) {
        text =
            frames[i].getMethodName()
                + " at "
                + frames[i + 1].getFileName()
                + ":"
                + frames[i + 1].getLineNumber();
      } else if (!owner.startsWith("dev.firesteel.core.") && !owner.startsWith("java.")) {
        break;
      }
    }
    return text;
  }
}
