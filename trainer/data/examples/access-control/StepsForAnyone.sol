pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}
interface IFeed { function price() external view returns (uint256); }

// Anyone may carry out what an admin has announced, or what the records show to be due.
contract Lender {
    address owner = msg.sender;
    IERC20 coin;
    IFeed feed;
    IFeed pendingFeed;
    uint256 feedDue;
    mapping(address => uint256) minterDue;
    mapping(address => bool) minters;
    mapping(address => uint256) pledged;
    mapping(address => uint256) debt;
    mapping(address => mapping(uint256 => bytes32)) attested;
    mapping(uint256 => bytes32) settled;

    modifier onlyOwner() { require(msg.sender == owner); _; }
    function announce(IFeed next, address minter) external onlyOwner {
        (pendingFeed, feedDue, minterDue[minter]) = (next, block.timestamp + 1 days, block.timestamp + 1 days);
    }
    function settle(uint256 epoch, bytes32 root) external onlyOwner { settled[epoch] = root; }
    function attest(uint256 epoch, bytes32 root) external { attested[msg.sender][epoch] = root; }
    function pledge(uint256 amount) external { coin.transferFrom(msg.sender, address(this), amount); pledged[msg.sender] += amount; }
    function borrow(uint256 amount) external {
        debt[msg.sender] += amount;
        require(pledged[msg.sender] * feed.price() >= debt[msg.sender]);
        coin.transfer(msg.sender, amount);
    }
    function grant(address to, uint256 amount) external { require(minters[msg.sender]); pledged[to] += amount; }

    function acceptFeed(IFeed next) external { require(next == pendingFeed && block.timestamp >= feedDue); feed = next; }
    function enact(address minter) external {
        require(minterDue[minter] != 0 && minterDue[minter] <= block.timestamp);
        minters[minter] = true;
    }
    function takeOver(address borrower) external {
        require(debt[borrower] * 2 > pledged[borrower]);
        pledged[msg.sender] += pledged[borrower];
        debt[msg.sender] += debt[borrower];
        delete pledged[borrower];
        delete debt[borrower];
    }
    function slash(address liar, uint256 epoch) external {
        require(settled[epoch] != 0 && attested[liar][epoch] != settled[epoch]);
        uint256 amount = pledged[liar];
        pledged[liar] = 0;
        coin.transfer(msg.sender, amount);
    }

    function forceFeed(IFeed next) external { require(block.timestamp >= feedDue); feed = next; } // want access-control
    function seize(address borrower) external { // want access-control
        uint256 amount = pledged[borrower];
        pledged[borrower] = 0;
        coin.transfer(msg.sender, amount);
    }
}
