CREATE TABLE users(id int PRIMARY KEY, name text, email varchar(80), country char(2), signup timestamptz, born date, manager_id int, tags text[], active boolean);
CREATE TABLE orders(id bigint PRIMARY KEY, user_id int, placed timestamp, status text, total numeric(10, 2), disc numeric, due date);
CREATE TABLE items(order_id bigint, product_id int, qty int, price numeric(8, 2));
CREATE TABLE products(id int PRIMARY KEY, name text, cat text, cost float8);
CREATE TABLE events(id int, user_id int, ts timestamptz, kind text, props jsonb);
CREATE TABLE bom(parent int, child int, qty int);
