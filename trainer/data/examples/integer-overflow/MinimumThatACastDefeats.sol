pragma solidity ^0.8.21;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// The check sees the whole number and the books keep the cut one, so a lock can be ended early.
contract Bonds {
    struct Bond { uint128 amount; uint40 maturity; uint32 notice; }
    mapping(address => Bond) public bonds;
    uint256 public leastNotice = 14 days;
    IERC20 public token;

    function prolong(uint256 extra) external {
        uint256 maturity = block.timestamp + extra;
        if (maturity <= bonds[msg.sender].maturity) revert();
        bonds[msg.sender].maturity = uint40(maturity); // want integer-overflow
    }

    function prolongUpToAYear(uint256 extra) external {
        uint256 maturity = block.timestamp + extra;
        if (maturity <= bonds[msg.sender].maturity || maturity > block.timestamp + 365 days) revert();
        bonds[msg.sender].maturity = uint40(maturity);
    }

    function setNotice(uint256 notice) external {
        require(notice >= leastNotice);
        bonds[msg.sender].notice = uint32(notice); // want integer-overflow
    }

    function bond(uint128 amount, uint256 maturity) external {
        require(maturity >= block.timestamp + 30 days && bonds[msg.sender].amount == 0);
        token.transferFrom(msg.sender, address(this), amount);
        bonds[msg.sender] = Bond(amount, uint40(maturity), 0); // want integer-overflow
    }
}

contract Proposals {
    struct Proposal { address author; uint48 closes; }
    Proposal[] public proposals;
    mapping(address => uint8) public taken;

    function propose(uint256 length) external {
        require(length >= 3 days);
        proposals.push(Proposal(msg.sender, uint48(block.timestamp + length))); // want integer-overflow
    }

    function reserve(uint8 seats) external {
        uint8 held;
        unchecked {
            held = taken[msg.sender] + seats; // want integer-overflow
        }
        require(held <= 4);
        taken[msg.sender] = held;
        for (uint256 i; i < seats; ++i) proposals.push(Proposal(msg.sender, 0));
    }
}
