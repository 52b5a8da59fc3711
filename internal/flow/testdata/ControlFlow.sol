pragma solidity ^0.8.24;

contract ControlFlow {
    mapping(address => uint256) owed;
    address owner;
    bool busy;

    modifier locked() {
        require(!busy);
        busy = true;
        _;
        busy = false;
    }

    function modifierWrapsBody() external locked {
        owed[msg.sender] = 0;
    }

    function revertingArmIsACheck(uint256 n) external {
        if (n > owed[msg.sender]) {
            owed[owner] = 1;
            revert();
        }
        unchecked { owed[msg.sender] -= n; }
    }

    function armsAreMerged(bool half, uint256 n) external {
        if (half) n = n / 2;
        owed[owner] = n;
    }

    function loopRunsOnce(address[] calldata all) external {
        uint256 sum;
        for (uint256 i; i < all.length; ++i) sum += owed[all[i]];
        payable(owner).transfer(sum);
    }

    function postfixGivesTheOldValue(uint256 n) external {
        require(owed[msg.sender]++ == n);
        require(--owed[owner] == n);
    }
}
