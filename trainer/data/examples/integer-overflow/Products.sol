// SPDX-License-Identifier: MIT
// Products and powers that nothing checks by itself.
pragma solidity ^0.8.24;

contract Bolts {
    uint256 constant EACH = 4e15;
    mapping(address => uint256) public bought;

    function buy(uint256 n) external payable {
        uint256 cost;
        unchecked { cost = n * EACH; } // want integer-overflow
        require(cost <= 100 ether);
        require(msg.value == cost);
        bought[msg.sender] += n;
    }

    function get(uint256 n) external payable {
        uint256 cost;
        unchecked {
            cost = n * EACH;
        }
        require(cost / EACH == n);
        require(msg.value == cost);
        bought[msg.sender] += n;
    }
}

contract Oracle {
    uint32 public last;
    uint256 public cumulative;
    uint112 public price = 1e18;
    mapping(address => uint256) public tags;
    mapping(uint32 => address) public shortIds;
    mapping(address => uint256) public paid;
    mapping(uint256 => address) public ring;
    uint8 private head;
    address immutable admin = msg.sender;
    uint256 public budget;
    uint256 public perSecond;

    function update() external {
        uint32 t = uint32(block.timestamp % 2 ** 32);
        unchecked {
            cumulative += uint256(price) * (t - last);
        }
        last = t;
    }

    function tag(bytes calldata name) external {
        uint256 h = 5381;
        unchecked {
            for (uint256 i; i < name.length; ++i) h = h * 33 + uint8(name[i]);
        }
        tags[msg.sender] = h;
    }

    function enrol(string calldata name) external {
        uint32 id = uint32(uint256(keccak256(bytes(name))));
        require(shortIds[id] == address(0));
        shortIds[id] = msg.sender;
    }

    function derive(bytes32 key) external {
        ring[uint256(key)] = address(uint160(uint256(keccak256(abi.encode(msg.sender, key)))));
    }

    function visit() external {
        unchecked {
            ring[head++] = msg.sender;
        }
    }

    function aliased() external {
        unchecked {
            ring[0] = address(uint160(msg.sender) + uint160(0x2222000000000000000000000000000000002222));
        }
    }

    function subscribe(uint32 months) external payable {
        uint32 cost;
        unchecked {
            cost = months * 5000; // want integer-overflow
        }
        require(msg.value == uint256(cost) * 1 gwei);
        paid[msg.sender] = months;
    }

    function renew(uint32 months) external payable {
        uint256 cost;
        unchecked {
            cost = uint256(months) * 5000 gwei;
        }
        require(msg.value == cost);
        paid[msg.sender] = months;
    }

    function overpay() external payable {
        require(msg.value >= 1 ether);
        unchecked {
            payable(msg.sender).transfer(msg.value - 1 ether);
        }
    }

    function cut(uint256 amount) external {
        require(msg.sender == admin);
        unchecked {
            budget -= amount; // want integer-overflow note
        }
    }

    function plan(uint256 rate, uint256 span) external {
        require(msg.sender == admin);
        perSecond = rate;
        unchecked {
            budget = rate * span; // want integer-overflow note
        }
    }
}
