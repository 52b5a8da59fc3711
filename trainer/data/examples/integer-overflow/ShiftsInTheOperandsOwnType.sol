pragma solidity ^0.8.20;

// A shift keeps the type of its left operand, whatever the result is assigned to.
contract Seats {
    mapping(uint256 => address) public holder;
    mapping(address => uint256) public settings;

    function keyOf(uint16 row, uint16 seat) internal pure returns (uint256) {
        return (row << 16) + seat; // want integer-overflow
    }

    function book(uint16 row, uint16 seat) external { holder[keyOf(row, seat)] = msg.sender; }

    function bookWide(uint16 row, uint16 seat) external { holder[(uint256(row) << 16) + seat] = msg.sender; }

    function configure(uint128 limit, uint128 delay) external {
        settings[msg.sender] = limit << 128 | delay; // want integer-overflow
    }

    function configureWide(uint128 limit, uint128 delay) external { settings[msg.sender] = uint256(limit) << 128 | delay; }

    function stamp(uint8 kind, uint32 time) external {
        uint256 word = kind << 32; // want integer-overflow
        settings[msg.sender] = word | time;
    }
}
