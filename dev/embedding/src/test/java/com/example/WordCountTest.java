package com.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

class WordCountTest {
  @Test
  void countsWords() {
    try (JavaSparkContext context = new JavaSparkContext("local[2]", "embedded")) {
      Map<String, Integer> counts =
          context
              .parallelize(List.of("to", "be", "or", "not", "to", "be"))
              .mapToPair(word -> new Tuple2<>(word, 1))
              .reduceByKey(Integer::sum)
              .collectAsMap();

      assertEquals(Map.of("to", 2, "be", 2, "or", 1, "not", 1), counts);
    }
  }
}
