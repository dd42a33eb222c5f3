package org.apache.spark;

import dev.firesteel.core.plan.scalaapi.ScalaCollections;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * A job failed, or the engine refused a request. The cause, if any, is the program's own exception.
 */
public class SparkException extends Exception implements SparkThrowable {
  private static final long serialVersionUID = 1L;

  private @Nullable String errorClass;
  private Map<String, String> parameters = Map.of();

  public SparkException(String message) {
    super(message);
  }

  public SparkException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  /**
   * For Spark's libraries, as are the constructors below. There are no queries to give a context.
   */
  public SparkException(
      String message,
      @Nullable Throwable cause,
      Option<String> errorClass,
      scala.collection.immutable.Map<String, String> parameters,
      QueryContext[] context) {
    super(message, cause);
    this.errorClass = errorClass.isEmpty() ? null : errorClass.get();
    this.parameters = new HashMap<>(ScalaCollections.toJava(parameters));
  }

  public SparkException(
      String message,
      @Nullable Throwable cause,
      Option<String> errorClass,
      scala.collection.immutable.Map<String, String> parameters,
      QueryContext[] context,
      Option<String> sqlState) {
    this(message, cause, errorClass, parameters, context);
  }

  public SparkException(
      String errorClass,
      scala.collection.immutable.Map<String, String> parameters,
      @Nullable Throwable cause) {
    this(errorClass, parameters, cause, new QueryContext[0]);
  }

  public SparkException(
      String errorClass,
      scala.collection.immutable.Map<String, String> parameters,
      @Nullable Throwable cause,
      QueryContext[] context) {
    this(errorClass, parameters, cause, context, "");
  }

  /** The message is the error class and its parameters: the sentences for them are Spark's. */
  public SparkException(
      String errorClass,
      scala.collection.immutable.Map<String, String> parameters,
      @Nullable Throwable cause,
      QueryContext[] context,
      String summary) {
    this(
        ("[" + errorClass + "] " + ScalaCollections.toJava(parameters) + " " + summary).strip(),
        cause,
        Option.apply(errorClass),
        parameters,
        context);
  }

  @Override
  public @Nullable String getCondition() {
    return errorClass;
  }

  @Override
  public Map<String, String> getMessageParameters() {
    return parameters;
  }
}
