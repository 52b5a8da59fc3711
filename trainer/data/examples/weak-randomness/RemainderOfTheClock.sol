// SPDX-License-Identifier: MIT
// Remainders of the block's time or number.
pragma solidity ^0.8.24;

contract Calendar {
    uint256 public immutable genesis = block.timestamp;
    uint256 public period = 6 hours;
    uint256 constant WEEK = 7 days;
    uint256 public nextEpoch;
    uint32 public stamp;
    uint256 public cumulative;
    uint256 public price = 1e18;
    mapping(uint256 => uint256) public volume;
    mapping(address => uint256) public unlockAt;
    mapping(address => uint256) public bonus;
    uint256[24] public hourly;
    uint256[] public samples;
    address[] public signers;
    uint256 public checkpoint;

    constructor(address[] memory s) {
        signers = s;
        samples = new uint256[](12);
    }

    function advance() external {
        require(block.timestamp >= nextEpoch);
        nextEpoch = block.timestamp - (block.timestamp % WEEK) + WEEK;
    }

    function sync() external {
        uint32 t = uint32(block.timestamp % 2 ** 32);
        unchecked {
            cumulative += price * (t - stamp);
        }
        stamp = t;
    }

    function trade() external payable {
        uint256 hour = (block.timestamp / 1 hours) % 24;
        require(hour >= 9 && hour < 17, "closed");
        hourly[hour] += msg.value;
    }

    function weekday() external payable {
        require((block.timestamp / 1 days + 4) % 7 < 5);
        volume[block.timestamp / 1 days] += msg.value;
    }

    function queue() external {
        unlockAt[msg.sender] = block.timestamp + period - ((block.timestamp - genesis) % period);
    }

    function sample() external {
        samples[(block.timestamp / period) % samples.length] = price;
    }

    function auction() external payable {
        uint256 into = (block.timestamp - genesis) % period;
        uint256 cost = 1 ether - (into * 0.5 ether) / period;
        require(msg.value >= cost);
        bonus[msg.sender] += 1;
    }

    function mark() external {
        checkpoint = block.number - (block.number % 100);
    }

    function attest(uint256 value) external {
        require(msg.sender == signers[(block.timestamp / 1 days) % signers.length], "turn");
        price = value;
    }

    function phase() public view returns (bool voting) {
        return (block.timestamp - genesis) % (2 * period) < period;
    }

    function vote() external payable {
        require(phase());
        volume[0] += msg.value;
    }

    function secondsLeft() external view returns (uint256) {
        return 1 days - (block.timestamp % 1 days);
    }

    function align(uint256 term) external {
        uint256 end = block.timestamp + term;
        unlockAt[msg.sender] = end - (end % WEEK);
    }

    function window() external {
        uint256 into;
        assembly {
            into := mod(timestamp(), 86400)
        }
        require(into < 3600);
        checkpoint = block.number;
    }

    function gift() external payable {
        require(msg.value == 0.01 ether);
        bonus[msg.sender] += (block.timestamp % 100) * 0.0002 ether; // want weak-randomness
    }

    function strike() external payable {
        require(msg.value == 0.1 ether);
        if (block.timestamp % 60 == 17) { // want weak-randomness
            payable(msg.sender).transfer(address(this).balance);
        }
    }

    function sprinkle() external payable {
        bonus[signers[uint256(keccak256(abi.encode(block.timestamp))) % signers.length]] += msg.value; // want weak-randomness
    }
}

contract Rotas {
    address[] players;
    uint256 public dayStart;

    function join() external payable {
        require(msg.value == 1 ether);

        players.push(msg.sender);
    }

    function close() external {
        address winner = players[block.timestamp % players.length]; // want weak-randomness

        delete players;
        payable(winner).transfer(address(this).balance);
    }

    function roll() external {
        dayStart = block.timestamp - block.timestamp % 1 days;
    }
}
