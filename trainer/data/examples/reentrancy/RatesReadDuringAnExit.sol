pragma solidity ^0.8.20;

// Each exit holds the lock, but a lender that reads the rate from its receive function sees only half of the change.
abstract contract Latch {
    bool private busy;

    modifier latched() {
        require(!busy);
        busy = true;
        _;
        busy = false;
    }

    modifier settled() {
        require(!busy);
        _;
    }
}

contract RestakingPool is Latch {
    mapping(address => uint256) public receipts;
    uint256 public issued;
    uint256 public backing;

    function enter() external payable latched {
        uint256 minted = issued == 0 ? msg.value : msg.value * issued / backing;
        receipts[msg.sender] += minted;
        issued += minted;
        backing += msg.value;
    }

    function leave(uint256 burned, address to) external latched {
        uint256 owed = burned * backing / issued;
        receipts[msg.sender] -= burned;
        backing -= owed;
        (bool sent, ) = to.call{value: owed}(""); // want reentrancy
        require(sent);
        issued -= burned;
    }

    function exchangeRate() external view returns (uint256) { return backing * 1e27 / issued; }
}

contract CoverFund is Latch {
    mapping(address => uint256) public stakeOf;
    uint256 public staked;

    function underwrite() external payable latched {
        stakeOf[msg.sender] += msg.value;
        staked += msg.value;
    }

    function release() external latched {
        uint256 stake = stakeOf[msg.sender];
        delete stakeOf[msg.sender];
        (bool sent, ) = msg.sender.call{value: address(this).balance * stake / staked}(""); // want reentrancy
        require(sent);
        staked -= stake;
    }

    function worthOf(uint256 stake) external view returns (uint256) { return stake * address(this).balance / staked; }
}

contract BondedReserve is Latch {
    mapping(address => uint256) public bonds;
    uint256 public outstanding;
    uint256 public reserve;

    function buy() external payable latched {
        bonds[msg.sender] += msg.value;
        outstanding += msg.value;
        reserve += msg.value;
    }

    function redeem(uint256 count) external latched {
        uint256 proceeds = reserve * count / outstanding;
        bonds[msg.sender] -= count;
        outstanding -= count;
        (bool sent, ) = msg.sender.call{value: proceeds}(""); // want reentrancy
        require(sent);
        reserve -= proceeds;
    }

    function floorPrice() external view returns (uint256) { return reserve * 1e18 / outstanding; }
}

// The same exit is safe when the rate refuses to answer while the lock is held.
contract SettledReserve is Latch {
    mapping(address => uint256) public bonds;
    uint256 public outstanding;
    uint256 public reserve;

    function buy() external payable latched {
        bonds[msg.sender] += msg.value;
        outstanding += msg.value;
        reserve += msg.value;
    }

    function redeem(uint256 count) external latched {
        uint256 proceeds = reserve * count / outstanding;
        bonds[msg.sender] -= count;
        outstanding -= count;
        (bool sent, ) = msg.sender.call{value: proceeds}("");
        require(sent);
        reserve -= proceeds;
    }

    function floorPrice() external view settled returns (uint256) { return reserve * 1e18 / outstanding; }
}
