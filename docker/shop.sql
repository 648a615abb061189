-- PostgreSQL runs this at its first start.
CREATE TABLE customer (id serial PRIMARY KEY, name text NOT NULL, region text NOT NULL);
CREATE TABLE orders (
  id serial PRIMARY KEY,
  customer_id integer NOT NULL REFERENCES customer,
  amount numeric(9, 2) NOT NULL);

INSERT INTO customer (name, region) VALUES ('Amira', 'east'), ('Bruno', 'west'), ('Chen', 'east');
INSERT INTO orders (customer_id, amount) VALUES (1, 120), (2, 80), (2, 15.50), (3, 42);
