pragma solidity ^0.8.19;

// Both factors come from the caller, and the product goes straight into the books.
contract Orders {
    mapping(address => uint256) public owing;
    mapping(address => uint256) public reserved;
    mapping(uint256 => uint256) public budget;
    uint256 public committed;

    function order(uint256 units, uint256 unitPrice) external {
        unchecked {
            uint256 bill = units * unitPrice; // want integer-overflow
            owing[msg.sender] += bill; // want integer-overflow note
        }
    }

    function reserve(uint256 nights, uint256 rate) external {
        unchecked {
            reserved[msg.sender] = nights * rate; // want integer-overflow
        }
    }

    function fund(uint256 id, uint256 rounds, uint256 perRound) external {
        uint256 total;
        unchecked { total = rounds * perRound; } // want integer-overflow
        budget[id] = total;
        committed += total;
    }

    function orderWithinBounds(uint256 units, uint256 unitPrice) external {
        require(units <= type(uint64).max && unitPrice <= type(uint128).max);
        uint256 bill;
        unchecked { bill = units * unitPrice; }
        owing[msg.sender] += bill;
    }
}
