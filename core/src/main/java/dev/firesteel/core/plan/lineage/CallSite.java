package dev.firesteel.core.plan.lineage;

import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Where the program called the API, as in {@code count at Report.java:41}. */
public final class CallSite {
  /** The local property that replaces the text. */
  public static final String PROPERTY = "callSite.short";

  private static final String API = "org.apache.spark.";
  private static final int STACK_DEPTH = 20;

  // Reading a trace costs far more than taking it, and most are never read.
  private final @Nullable Throwable trace;
  private @Nullable String text;

  private CallSite(@Nullable Throwable trace, @Nullable String text) {
    this.trace = trace;
    this.text = text;
  }

  /** The calling thread's, unless the program has chosen a text. */
  public static CallSite capture(Map<String, String> localProperties) {
    String chosen = localProperties.get(PROPERTY);
    return chosen == null ? new CallSite(new Throwable(), null) : new CallSite(null, chosen);
  }

  @Override
  public synchronized String toString() {
    if (text == null) {
      StackTraceElement[] frames = frames();
      int call = apiCallIn(frames);
      int caller = callerOf(call, frames);
      text =
          call < 0
              ? "an unknown call"
              : frames[call].getMethodName()
                  + " at "
                  + frames[caller].getFileName()
                  + ":"
                  + frames[caller].getLineNumber();
    }
    return text;
  }

  /** The call and the program's frames that led to it, one a line. Empty for a chosen text. */
  public String callStack() {
    StackTraceElement[] frames = frames();
    int call = apiCallIn(frames);
    return call < 0
        ? ""
        : StringUtils.join(frames, '\n', call, Math.min(frames.length, call + STACK_DEPTH));
  }

  private StackTraceElement[] frames() {
    return trace == null ? new StackTraceElement[0] : trace.getStackTrace();
  }

  /**
   * The JDK or Scala's library may call a method reference, as in {@code
   * rdds.forEach(JavaRDD::count)}.
   */
  private static int callerOf(int call, StackTraceElement[] frames) {
    for (int i = call + 1; i < frames.length; i++) {
      String owner = frames[i].getClassName();
      if (!owner.startsWith("java.") && !owner.startsWith("jdk.") && !owner.startsWith("scala.")) {
        return i;
      }
    }
    return call + 1;
  }

  private static int apiCallIn(StackTraceElement[] frames) {
    int call = -1;
    for (int i = 0; i + 1 < frames.length; i++) {
      String owner = frames[i].getClassName();
      if (owner.startsWith(API)) {
        call = i;
      } else if (!owner.startsWith("dev.firesteel.core.") && !owner.startsWith("java.")) {
        break;
      }
    }
    return call;
  }
}
