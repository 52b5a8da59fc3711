pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IFarm {
    function earned(address account) external view returns (uint256);
}

contract Rewards {
    IERC20 token;

    function claim(IFarm farm) external {
        uint256 earned = farm.earned(msg.sender); // want untrusted-contract
        require(token.transfer(msg.sender, earned));
    }
}
