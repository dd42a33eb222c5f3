package scala;

/**
 * An interface of Scala 2.12, which 2.13 has turned into another name for Java's. An IDE offers
 * both for import, so Java programs that were built against Spark for Scala 2.12 often implement
 * it.
 */
public interface Serializable extends java.io.Serializable {}
