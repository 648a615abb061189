        - setVariables:
            variables:
              - { name: table, constant: "<NUMBER>" }
              - { name: inside, constant: <INSIDE> }
              - { name: inside_key, constant: <INSIDE_KEY> }
              - { name: cells, constant: <CELLS> }
              - { name: outside, constant: <OUTSIDE> }
              - { name: outside_key, constant: <OUTSIDE_KEY> }
              - { name: write, constant: <WRITE> }
        - to: direct:<ID>-table
