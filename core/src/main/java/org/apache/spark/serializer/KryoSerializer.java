package org.apache.spark.serializer;

import java.io.Serializable;
import org.apache.spark.SparkConf;

/**
 * As the value of {@code spark.serializer}, lets records hold classes that are not Serializable.
 */
public class KryoSerializer extends Serializer implements Serializable {
  private static final long serialVersionUID = 1;

  public KryoSerializer(SparkConf conf) {}
}
